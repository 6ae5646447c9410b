add_library(pointmill_job_fixtures STATIC fixtures.cpp)
target_link_libraries(pointmill_job_fixtures PUBLIC pointmill pointmill_test_support)
target_compile_options(pointmill_job_fixtures PRIVATE -O1)

pointmill_test(jobs BACKENDS LINK pointmill_job_fixtures)

if(POINTMILL_CUDA)
  find_package(CUDAToolkit REQUIRED)
  target_sources(jobs_tests PRIVATE cuda/caller_test.cpp)
  target_include_directories(jobs_tests SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  # In the simulator only.
  set_property(TEST jobs.cuda APPEND PROPERTY ENVIRONMENT GPUSIM_DEVICES=2)
endif()
