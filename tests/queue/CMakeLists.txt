pointmill_test(queue BACKENDS LINK pointmill_job_fixtures SOURCES
  coalescing_test.cpp queue_test.cpp stress_test.cpp)
