pointmill_test(vectors BACKENDS SOURCES
  common.cpp scalars.cpp
  containers_test.cpp encodings_test.cpp evm_test.cpp hash_test.cpp known_answers_test.cpp
  kzg_test.cpp pasta_test.cpp prover_test.cpp)
set_property(SOURCE pasta_test.cpp PROPERTY
  COMPILE_DEFINITIONS POINTMILL_PASTA_ANSWERS="${CMAKE_CURRENT_SOURCE_DIR}/pasta_answers.json")
