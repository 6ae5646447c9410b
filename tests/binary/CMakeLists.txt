if(NOT gls254 IN_LIST pointmill_built_groups)
  return()
endif()
pointmill_test(binary BACKENDS
  SOURCES field_test.cpp small_curve_test.cpp steps_test.cpp strings_test.cpp)
