# Completes pointmill_cuda, the library's CUDA part.
find_package(CUDAToolkit 13 REQUIRED)
if(CMAKE_CUDA_RUNTIME_LIBRARY STREQUAL "Shared")
  set(runtime CUDA::cudart)
else()
  set(runtime CUDA::cudart_static)
endif()

file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp ${CMAKE_CURRENT_LIST_DIR}/*.cu)
list(FILTER sources EXCLUDE REGEX no_cuda)
target_sources(pointmill_cuda PRIVATE ${sources})
target_link_libraries(pointmill_cuda PRIVATE ${runtime} pointmill_cuda_settings)
target_link_libraries(pointmill PRIVATE ${runtime} ${CMAKE_DL_LIBS}) # NVTX loads a profiler

add_library(pointmill_cuda_settings INTERFACE)
target_compile_features(pointmill_cuda_settings INTERFACE cuda_std_20)
target_compile_options(pointmill_cuda_settings INTERFACE
  $<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr>)
