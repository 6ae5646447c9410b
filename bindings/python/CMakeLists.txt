# The Python extension. pyproject.toml in the root builds this project.
cmake_minimum_required(VERSION 3.25)
project(pointmill_python LANGUAGES CXX)

include(ChooseCuda.cmake)
set(BUILD_SHARED_LIBS OFF)
add_subdirectory(../.. pointmill EXCLUDE_FROM_ALL)

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_core NB_SUPPRESS_WARNINGS
  native/buffer.cpp native/engines.cpp native/inputs.cpp native/keywords.cpp native/module.cpp
  native/operations.cpp native/options.cpp native/results.cpp native/shards.cpp native/watcher.cpp)
set_target_properties(_core PROPERTIES CXX_SCAN_FOR_MODULES OFF)
target_link_libraries(_core PRIVATE pointmill::pointmill)
target_compile_definitions(_core PRIVATE POINTMILL_PYTHON_HAS_CUDA=$<BOOL:${POINTMILL_CUDA}>)
target_compile_options(_core PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
# Another extension in the process may bring its own CUDA runtime, or its own pointmill.
target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)

install(TARGETS _core LIBRARY DESTINATION pointmill COMPONENT python)
