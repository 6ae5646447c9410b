add_library(pointmill_job_fixtures STATIC fixtures.cpp)
target_link_libraries(pointmill_job_fixtures PUBLIC pointmill pointmill_test_support)
target_link_libraries(pointmill_job_fixtures PRIVATE pointmill_test_settings)
pointmill_precompile(pointmill_job_fixtures LIKE pointmill_test_support)

# Only the simulator reads the variable.
pointmill_test(jobs BACKENDS LINK pointmill_job_fixtures CUDA_ENVIRONMENT GPUSIM_DEVICES=2)

if(POINTMILL_CUDA)
  find_package(CUDAToolkit REQUIRED)
  target_sources(jobs_tests PRIVATE cuda/caller_test.cpp)
  target_include_directories(jobs_tests SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
endif()
