cmake_minimum_required(VERSION 3.25)
project(pointmill VERSION 0.1.0 DESCRIPTION "A batch engine for elliptic curves" LANGUAGES CXX)

option(POINTMILL_CUDA "Build the CUDA back end" OFF)
option(POINTMILL_PROGRAM "Build the pointmill program" ${PROJECT_IS_TOP_LEVEL})
option(POINTMILL_INSTALL "Build both libraries, and add install and CPack rules" ${PROJECT_IS_TOP_LEVEL})
option(POINTMILL_TESTS "Build the tests" OFF)
option(POINTMILL_TIMING_ONLY "For .ci/timing: only what the constant-time check of AVX-512 runs" OFF)
option(POINTMILL_FUZZ_ONLY "For .ci/fuzz: only the fuzz targets, and the steps that they run" OFF)
mark_as_advanced(POINTMILL_TIMING_ONLY POINTMILL_FUZZ_ONLY)
set(POINTMILL_GROUPS "all" CACHE STRING "Groups to build: all, or a list such as bls12-381-g1;bn254-g1")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(POINTMILL_CUDA)
  include(cmake/CudaLanguage.cmake)
endif()

find_package(Threads REQUIRED)
include(cmake/Dependencies.cmake)
include(cmake/Curves.cmake)

# What every one of our own targets is compiled with.
add_library(pointmill_settings INTERFACE)
target_compile_features(pointmill_settings INTERFACE cxx_std_20)
target_include_directories(pointmill_settings INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_compile_options(pointmill_settings INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-Wno-missing-field-initializers;-fno-semantic-interposition>")

add_library(pointmill)
add_library(pointmill::pointmill ALIAS pointmill)
target_link_libraries(pointmill PRIVATE Threads::Threads)

# Compiles a target's files in batches, since the standard headers take longer than most of them do.
# Files of one target therefore share their unnamed namespaces.
set(POINTMILL_BATCH_SIZE 13 CACHE STRING "Files that are compiled together")
mark_as_advanced(POINTMILL_BATCH_SIZE)
function(pointmill_compile_together)
  set_target_properties(${ARGN} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${POINTMILL_BATCH_SIZE})
endfunction()

# pointmill_part(NAME SOURCE...): a part of the library, as the object library pointmill_NAME.
function(pointmill_part name)
  add_library(pointmill_${name} OBJECT ${ARGN})
  target_link_libraries(pointmill_${name} PRIVATE pointmill_settings)
  target_include_directories(pointmill_${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_sources(pointmill PRIVATE $<TARGET_OBJECTS:pointmill_${name}>)
endfunction()

add_subdirectory(kernels)
add_subdirectory(host)
include(cmake/Libraries.cmake)

if(POINTMILL_PROGRAM)
  add_subdirectory(host/cli)
endif()
if(PROJECT_IS_TOP_LEVEL AND EXISTS ${PROJECT_SOURCE_DIR}/bench)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()
if(POINTMILL_TIMING_ONLY)
  add_subdirectory(tests/timing)
elseif(POINTMILL_FUZZ_ONLY)
  add_subdirectory(tests/fuzz)
elseif(POINTMILL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(POINTMILL_INSTALL)
  include(cmake/Install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Packages.cmake)
  endif()
endif()
