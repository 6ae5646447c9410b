# Cases that need the CUDA simulator itself: several devices, small memories and injected faults.
if(NOT POINTMILL_CUDA OR BUILD_SHARED_LIBS OR NOT "bls12-381-g1" IN_LIST pointmill_built_groups)
  return()
endif()
find_package(CUDAToolkit REQUIRED)

pointmill_test(simulator BACKENDS CUDA_ONLY LINK pointmill_job_fixtures SOURCES
  resources.cpp scenario.cpp)
target_include_directories(simulator_tests SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
foreach(function MallocFromPoolAsync FreeAsync MallocHost FreeHost StreamCreateWithFlags
    StreamDestroy EventCreateWithFlags EventDestroy MemPoolCreate MemPoolDestroy SetDevice)
  target_link_options(simulator_tests PRIVATE LINKER:--wrap=cuda${function})
endforeach()
