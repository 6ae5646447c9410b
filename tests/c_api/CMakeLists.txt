enable_language(C)

add_library(c99_caller OBJECT from_c99.c)
set_target_properties(c99_caller PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
target_include_directories(c99_caller PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_options(c99_caller PRIVATE -Wall -Wextra -Wstrict-prototypes -pedantic-errors)

pointmill_test(c_api BACKENDS LINK pointmill::static c99_caller)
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
