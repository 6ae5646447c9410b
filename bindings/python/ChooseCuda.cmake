# Sets POINTMILL_CUDA, and the compilers that go with it, from what is installed.
set(POINTMILL_PYTHON_CUDA AUTO CACHE STRING "ON, OFF, or AUTO: if a usable CUDA toolkit is there")

# Sets `nvcc`, and `cuda_problem` to why it cannot serve.
function(pointmill_find_cuda)
  if(CMAKE_CUDA_COMPILER)
    set(nvcc ${CMAKE_CUDA_COMPILER})
  elseif(NOT "$ENV{CUDACXX}" STREQUAL "")
    set(nvcc $ENV{CUDACXX})
  else()
    find_program(nvcc nvcc HINTS ENV CUDA_HOME ENV CUDA_PATH PATHS /usr/local/cuda
      PATH_SUFFIXES bin NO_CACHE)
  endif()

  set(cuda_problem "")
  if(nvcc)
    execute_process(COMMAND ${nvcc} --version OUTPUT_VARIABLE banner ERROR_QUIET)
  endif()
  if(NOT nvcc)
    set(cuda_problem "nvcc was not found")
  elseif(NOT banner MATCHES "release ([0-9.]+)")
    set(cuda_problem "${nvcc} does not tell its version")
  elseif(CMAKE_MATCH_1 VERSION_LESS 13)
    set(cuda_problem "${nvcc} is CUDA ${CMAKE_MATCH_1}, and 13 or later is needed")
  else()
    # A toolkit may lack a part or refuse the host's compiler, and enable_language would be fatal.
    set(probe ${CMAKE_CURRENT_BINARY_DIR}/cuda_probe)
    file(WRITE ${probe}/CMakeLists.txt # For the version, see cmake/CudaLanguage.cmake.
      "cmake_minimum_required(VERSION 3.24)\nproject(probe LANGUAGES CXX CUDA)\n"
      "find_package(CUDAToolkit 13 REQUIRED)\n")
    execute_process(
      COMMAND ${CMAKE_COMMAND} --fresh -S ${probe} -B ${probe}/build -G ${CMAKE_GENERATOR}
        -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
        -DCMAKE_CUDA_COMPILER=${nvcc} -DCMAKE_CUDA_HOST_COMPILER=${CMAKE_CUDA_HOST_COMPILER}
      RESULT_VARIABLE failed OUTPUT_QUIET ERROR_VARIABLE errors)
    if(failed)
      set(cuda_problem "${nvcc} does not work with ${CMAKE_CUDA_HOST_COMPILER}:\n${errors}")
    endif()
  endif()
  return(PROPAGATE nvcc cuda_problem)
endfunction()

string(TOUPPER "${POINTMILL_PYTHON_CUDA}" wanted)
set(cuda_problem "it is switched off")
if(wanted)
  if(NOT CMAKE_CUDA_HOST_COMPILER AND "$ENV{CUDAHOSTCXX}" STREQUAL "")
    set(CMAKE_CUDA_HOST_COMPILER ${CMAKE_CXX_COMPILER})
  elseif(NOT CMAKE_CUDA_HOST_COMPILER)
    set(CMAKE_CUDA_HOST_COMPILER $ENV{CUDAHOSTCXX})
  endif()
  pointmill_find_cuda()
endif()

if(NOT cuda_problem)
  message(STATUS "pointmill: building with CUDA, by ${nvcc}")
  set(POINTMILL_CUDA ON)
  set(CMAKE_CUDA_COMPILER ${nvcc})
elseif(wanted AND NOT wanted STREQUAL AUTO)
  message(FATAL_ERROR "POINTMILL_CUDA is ${wanted}, but ${cuda_problem}")
else()
  message(STATUS "pointmill: building without CUDA: ${cuda_problem}")
  set(POINTMILL_CUDA OFF)
endif()
