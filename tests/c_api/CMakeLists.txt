enable_language(C)

pointmill_test(c_api BACKENDS SOURCES from_c99.c)
set_property(SOURCE from_c99.c PROPERTY SKIP_PRECOMPILE_HEADERS ON)
set_target_properties(c_api_tests PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
target_compile_options(c_api_tests PRIVATE
  "$<$<COMPILE_LANGUAGE:C>:-Wall;-Wextra;-Wstrict-prototypes;-pedantic-errors>")
if(POINTMILL_CUDA)
  find_package(CUDAToolkit REQUIRED)
  target_sources(c_api_tests PRIVATE cuda/device_scalars_test.cpp)
  target_include_directories(c_api_tests SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
endif()

# Measures, and is no test. It also makes the shared library link for every build of the tests.
add_executable(c_api_overhead overhead.cpp)
target_link_libraries(c_api_overhead PRIVATE pointmill::shared pointmill_settings)

add_test(NAME exports COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/exports_test.sh
  ${CMAKE_NM} $<TARGET_FILE:pointmill::shared> $<TARGET_FILE:pointmill::static>
  ${PROJECT_SOURCE_DIR}/include/pointmill)
