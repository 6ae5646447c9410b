pointmill_test(jobs BACKENDS SOURCES
  devices_test.cpp fixtures.cpp generate_test.cpp hashing_test.cpp msm_batch_test.cpp msm_test.cpp
  search_test.cpp soundness_test.cpp subgroup_plan_test.cpp uniform_test.cpp validation_test.cpp)
