pointmill_test(vectors BACKENDS SOURCES
  common.cpp scalars.cpp
  containers_test.cpp encodings_test.cpp evm_test.cpp hash_test.cpp known_answers_test.cpp
  kzg_test.cpp prover_test.cpp)
