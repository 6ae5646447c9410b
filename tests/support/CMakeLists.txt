# Test code is seldom hot, and Catch2 is slow to optimise. A sanitizer's build keeps its own level.
add_library(pointmill_test_settings INTERFACE)
target_compile_options(pointmill_test_settings INTERFACE
  "$<$<AND:$<COMPILE_LANGUAGE:CXX>,$<NOT:$<CONFIG:Debug>>>:-O0>" -fPIC)

add_library(pointmill_test_support STATIC support.cpp)
target_include_directories(pointmill_test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(pointmill_test_support
  PUBLIC pointmill_settings Catch2::Catch2 nlohmann_json::nlohmann_json
  PRIVATE pointmill_test_settings)
if(TARGET pointmill_avx2)
  set_source_files_properties(support.cpp PROPERTIES COMPILE_DEFINITIONS POINTMILL_BUILDS_AVX2)
endif()
pointmill_precompile(pointmill_test_support
  catch2/catch_test_macros.hpp catch2/generators/catch_generators.hpp nlohmann/json.hpp random)

add_library(pointmill_test_main OBJECT EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(pointmill_test_main PRIVATE pointmill_test_support pointmill_test_settings)

# pointmill_test(NAME [SOURCES file...] [LINK target...] [BACKENDS [CUDA_ONLY]] [OPTIMISED]
#                [CUDA_ENVIRONMENT variable=value...])
#
# A Catch2 program, NAME_tests, of the folder's *_test.cpp and the other SOURCES. LINK is the whole
# library unless given. OPTIMISED is for cases that do heavy arithmetic themselves.
#
# CTest runs FILE_test.cpp as NAME.FILE, and its cases tagged [full] as NAME.FILE.full, with the
# label "full". With BACKENDS, the cases tagged [backends] run once more on CUDA, as NAME.FILE.cuda
# and NAME.FILE.cuda.full. Those that are tagged [cuda] as well run only there, as all do under
# CUDA_ONLY. A case tagged [ifma] runs only on a processor that has it.
function(pointmill_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "BACKENDS;CUDA_ONLY;OPTIMISED" "" "SOURCES;LINK;CUDA_ENVIRONMENT")
  if(NOT arg_LINK)
    set(arg_LINK pointmill::static)
  endif()
  file(GLOB cases CONFIGURE_DEPENDS *_test.cpp)
  add_executable(${name}_tests ${cases} ${arg_SOURCES})
  set_target_properties(${name}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 13)
  target_link_libraries(${name}_tests PRIVATE pointmill_test_main pointmill_test_support ${arg_LINK})
  if(arg_OPTIMISED)
    target_compile_options(${name}_tests PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O1>)
  else()
    target_link_libraries(${name}_tests PRIVATE pointmill_test_settings)
    pointmill_precompile(${name}_tests LIKE pointmill_test_support)
  endif()

  set(on_host "~[cuda]")
  if(arg_BACKENDS AND POINTMILL_EMULATE_IFMA)
    set(on_host "[backends]~[cuda]") # the others would only be slow
  endif()
  set(has_cuda OFF)
  if(arg_BACKENDS AND POINTMILL_CUDA)
    set(has_cuda ON)
  endif()
  set(seconds 600)
  if(CMAKE_CXX_FLAGS MATCHES "-fsanitize" OR CMAKE_CROSSCOMPILING_EMULATOR OR POINTMILL_EMULATE_IFMA)
    set(seconds 3600)
  endif()
  set(script ${CMAKE_CURRENT_BINARY_DIR}/${name}_cases.cmake)
  file(GENERATE OUTPUT ${script} CONTENT "
set(name ${name})
set(program [[$<TARGET_FILE:${name}_tests>]])
set(emulator [[${CMAKE_CROSSCOMPILING_EMULATOR}]])
set(on_host [==[${on_host}]==])
set(has_cuda ${has_cuda})
set(cuda_only ${arg_CUDA_ONLY})
set(cuda_environment [[${arg_CUDA_ENVIRONMENT}]])
set(seconds ${seconds})
include([[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/AddCases.cmake]])
")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${script})
endfunction()
