pointmill_test(vectors BACKENDS SOURCES common.cpp scalars.cpp)
set_property(SOURCE pasta_test.cpp PROPERTY
  COMPILE_DEFINITIONS POINTMILL_PASTA_ANSWERS="${CMAKE_CURRENT_SOURCE_DIR}/pasta_answers.json")
