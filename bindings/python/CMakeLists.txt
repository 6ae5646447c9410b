# The Python extension. pyproject.toml in the root builds this project.
cmake_minimum_required(VERSION 3.25)
project(pointmill_python LANGUAGES CXX)

set(POINTMILL_LIB_DIR "" CACHE STRING "A folder with libpointmill.so, to link in place of a new build")
if(POINTMILL_LIB_DIR)
  if(NOT IS_ABSOLUTE "${POINTMILL_LIB_DIR}" OR NOT EXISTS "${POINTMILL_LIB_DIR}/libpointmill.so")
    message(FATAL_ERROR "POINTMILL_LIB_DIR is '${POINTMILL_LIB_DIR}'; it takes the absolute path "
      "of a folder that holds libpointmill.so")
  endif()
  add_library(pointmill::pointmill SHARED IMPORTED)
  set_target_properties(pointmill::pointmill PROPERTIES
    IMPORTED_LOCATION "${POINTMILL_LIB_DIR}/libpointmill.so" INTERFACE_COMPILE_FEATURES cxx_std_20
    INTERFACE_INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/../../include")
  set(CMAKE_INSTALL_RPATH "${POINTMILL_LIB_DIR}")
else()
  include(ChooseCuda.cmake)
  set(BUILD_SHARED_LIBS OFF)
  add_subdirectory(../.. pointmill EXCLUDE_FROM_ALL)
endif()

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
nanobind_add_module(_core NB_SUPPRESS_WARNINGS ${sources})
set_target_properties(_core PROPERTIES CXX_SCAN_FOR_MODULES OFF EXPORT_COMPILE_COMMANDS ON
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 7)
target_link_libraries(_core PRIVATE pointmill::pointmill)
target_compile_options(_core PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
# Another extension in the process may bring its own CUDA runtime, or its own pointmill.
target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)

install(TARGETS _core LIBRARY DESTINATION pointmill COMPONENT python)
