cmake_minimum_required(VERSION 3.25)
project(pointmill VERSION 0.1.0 LANGUAGES CXX)

option(POINTMILL_CUDA "Build the CUDA back end" OFF)
option(POINTMILL_PROGRAM "Build the pointmill program" ${PROJECT_IS_TOP_LEVEL})
option(POINTMILL_TESTS "Build the tests" OFF)
set(POINTMILL_GROUPS "all" CACHE STRING "Groups to build: all, or a list such as bls12-381-g1;bn254-g1")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(POINTMILL_CUDA)
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 89-real 90)
  endif()
  enable_language(CUDA)
endif()

find_package(Threads REQUIRED)
include(cmake/Dependencies.cmake)
include(cmake/Groups.cmake)

# What every one of our own targets is compiled with.
add_library(pointmill_settings INTERFACE)
target_compile_features(pointmill_settings INTERFACE cxx_std_20)
target_include_directories(pointmill_settings INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_compile_options(pointmill_settings INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-Wno-missing-field-initializers;-fno-semantic-interposition>")

add_library(pointmill)
add_library(pointmill::pointmill ALIAS pointmill)
set_target_properties(pointmill PROPERTIES LINKER_LANGUAGE CXX)
target_compile_features(pointmill PUBLIC cxx_std_20)
target_include_directories(pointmill PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(pointmill PUBLIC Threads::Threads)

# pointmill_part(NAME SOURCE...): a part of the library, as the object library pointmill_NAME.
function(pointmill_part name)
  add_library(pointmill_${name} OBJECT ${ARGN})
  target_link_libraries(pointmill_${name} PRIVATE pointmill_settings)
  target_include_directories(pointmill_${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_sources(pointmill PRIVATE $<TARGET_OBJECTS:pointmill_${name}>)
endfunction()

add_subdirectory(kernels)
add_subdirectory(host/types)
add_subdirectory(host/formats)
add_subdirectory(host/scheduler)
add_subdirectory(host/jobs)

if(POINTMILL_PROGRAM)
  add_subdirectory(host/cli)
endif()
if(POINTMILL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
