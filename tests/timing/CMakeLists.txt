function(add_timing_check)
  add_executable(timing_check timing_check.cpp)
  target_include_directories(timing_check PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(timing_check PRIVATE pointmill_settings ${ARGN})
endfunction()

if(POINTMILL_TIMING_ONLY)
  get_property(parts GLOBAL PROPERTY pointmill_parts)
  list(FILTER parts INCLUDE REGEX "^(types|kernels|scalar|ifma|avx2)$")
  list(TRANSFORM parts PREPEND pointmill_)
  add_timing_check(${parts})
  set_property(SOURCE ${PROJECT_BINARY_DIR}/kernels/generated/ifma_small.cpp
    TARGET_DIRECTORY pointmill_ifma PROPERTY COMPILE_OPTIONS -mvpclmulqdq)
  return()
endif()

# A sanitizer's run-time library does not start under valgrind.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize" OR NOT "bls12-381-g1" IN_LIST pointmill_built_groups)
  return()
endif()
find_path(valgrind_headers valgrind/memcheck.h)
if(valgrind_headers)
  add_timing_check(pointmill::static)
  # After the compiler's own headers: it may have another C library than the system.
  target_compile_options(timing_check PRIVATE -idirafter ${valgrind_headers})
  add_test(NAME timing
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/timing_test.sh scalar $<TARGET_FILE:timing_check>)
  if(TARGET pointmill_avx2)
    add_test(NAME timing.avx2
      COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/timing_test.sh avx2 $<TARGET_FILE:timing_check>)
    set_tests_properties(timing.avx2 PROPERTIES SKIP_RETURN_CODE 77)
  endif()
else()
  add_test(NAME timing COMMAND bash -c "echo skipped: no valgrind; test -n \"$POINTMILL_FAIL_ON_SKIP\" || exit 77; exit 1")
  set_tests_properties(timing PROPERTIES SKIP_RETURN_CODE 77)
endif()
