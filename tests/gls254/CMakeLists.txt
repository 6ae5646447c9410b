if(NOT gls254 IN_LIST pointmill_built_groups)
  return()
endif()
pointmill_test(gls254 BACKENDS OPTIMISED)
