# Enables CUDA, with defaults for what the user has not chosen.
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  # The GPUs present. With none, the oldest that CUDA 13 has, whose PTX every later one can run.
  # The preset `package` has the list for a release.
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
    OUTPUT_VARIABLE present ERROR_QUIET)
  string(REPLACE "\n" ";" present "${present}")
  list(FILTER present INCLUDE REGEX "^(7\\.5|[89]\\.[0-9]|[1-9][0-9]\\.[0-9])$")
  list(TRANSFORM present REPLACE "\\." "")
  list(REMOVE_DUPLICATES present)
  if(NOT present)
    set(present 75)
  endif()
  set(CMAKE_CUDA_ARCHITECTURES ${present})
  message(STATUS "pointmill: building for compute capability ${present}; CUDAARCHS chooses others")
endif()
# nvcc would take the first g++ on PATH, whose C++ runtime may not be ours.
if(NOT CMAKE_CUDA_COMPILER_LOADED AND NOT CMAKE_CUDA_HOST_COMPILER AND NOT DEFINED ENV{CUDAHOSTCXX}
   AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(CMAKE_CUDA_HOST_COMPILER ${CMAKE_CXX_COMPILER})
endif()
enable_language(CUDA)

# CMake 3.25 fails on a toolkit without nvToolsExt if the project asks for that very version.
set(CMAKE_MINIMUM_REQUIRED_VERSION 3.24)
# Debian 12's CMake does not know that nvcc has C++20.
if(CMAKE_VERSION VERSION_LESS 3.25.2)
  set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA20_COMPILE_FEATURES cuda_std_20)
  list(APPEND CMAKE_CUDA_COMPILE_FEATURES cuda_std_20)
endif()
