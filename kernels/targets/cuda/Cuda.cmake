# Completes the library's CUDA parts: pointmill_cuda has the kernels, and pointmill_cuda_queue the
# calls of the runtime.
find_package(CUDAToolkit 13 REQUIRED)
if(CMAKE_CUDA_RUNTIME_LIBRARY STREQUAL "Shared")
  set(runtime CUDA::cudart)
else()
  set(runtime CUDA::cudart_static)
endif()

file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
list(FILTER sources EXCLUDE REGEX no_cuda)
pointmill_part(cuda_queue ${sources})
pointmill_compile_together(pointmill_cuda_queue)
target_link_libraries(pointmill_cuda_queue PRIVATE ${runtime})

target_sources(pointmill_cuda PRIVATE ${CMAKE_CURRENT_LIST_DIR}/lists.cu)
target_link_libraries(pointmill_cuda PRIVATE ${runtime} pointmill_cuda_settings)
target_link_libraries(pointmill PRIVATE ${runtime} ${CMAKE_DL_LIBS}) # NVTX loads a profiler

# This level is for the host's half of a .cu file, which only queues kernels. It changes no kernel.
string(REPLACE -O3 -O1 CMAKE_CUDA_FLAGS_RELEASE "${CMAKE_CUDA_FLAGS_RELEASE}")

add_library(pointmill_cuda_settings INTERFACE)
target_compile_features(pointmill_cuda_settings INTERFACE cuda_std_20)
target_compile_options(pointmill_cuda_settings INTERFACE
  $<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr>)
