add_library(pointmill_test_support STATIC support.cpp)
target_include_directories(pointmill_test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(pointmill_test_support PUBLIC
  pointmill_settings Catch2::Catch2WithMain nlohmann_json::nlohmann_json)

# pointmill_test(NAME [SOURCES file...] [LINK target...] [BACKENDS])
#
# A Catch2 program, NAME_tests, of the folder's *_test.cpp and the other SOURCES.
# CTest runs it as NAME, and its cases tagged [full] as NAME.full, with
# the label "full". With BACKENDS, the cases tagged [backends] run once more on CUDA, as NAME.cuda
# and NAME.cuda.full. LINK is the whole library unless given.
function(pointmill_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "BACKENDS" "" "SOURCES;LINK")
  if(NOT arg_LINK)
    set(arg_LINK pointmill::static)
  endif()
  file(GLOB cases CONFIGURE_DEPENDS *_test.cpp)
  add_executable(${name}_tests ${cases} ${arg_SOURCES})
  pointmill_compile_together(${name}_tests)
  target_link_libraries(${name}_tests PRIVATE pointmill_test_support ${arg_LINK})
  # Test code itself is never hot, and Catch2 is slow to optimise.
  target_compile_options(${name}_tests PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O1>)

  set(launch ${PROJECT_SOURCE_DIR}/tests/support/launch)
  set(program ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:${name}_tests>)
  set(cases "~[full]")
  if(arg_BACKENDS AND POINTMILL_EMULATE_IFMA)
    set(cases "[backends]~[full]") # the others would only be slow
  endif()
  add_test(NAME ${name} COMMAND ${launch} host ${program} ${cases})
  add_test(NAME ${name}.full COMMAND ${launch} host ${program} "[full]" --allow-running-no-tests)
  set(quick ${name})
  set(full ${name}.full)
  if(arg_BACKENDS AND POINTMILL_CUDA)
    add_test(NAME ${name}.cuda COMMAND ${launch} cuda ${program} "[backends]~[full]")
    add_test(NAME ${name}.cuda.full
      COMMAND ${launch} cuda ${program} "[backends][full]" --allow-running-no-tests)
    list(APPEND quick ${name}.cuda)
    list(APPEND full ${name}.cuda.full)
  endif()
  set_tests_properties(${quick} ${full} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
  if(CMAKE_CXX_FLAGS MATCHES "-fsanitize" OR CMAKE_CROSSCOMPILING_EMULATOR OR POINTMILL_EMULATE_IFMA)
    set_tests_properties(${quick} PROPERTIES TIMEOUT 3600)
  endif()
  set_tests_properties(${full} PROPERTIES LABELS full TIMEOUT 7200)
endfunction()
