pointmill_part(jobs
  arguments.cpp bases.cpp context.cpp digest.cpp engine.cpp generate.cpp generate_scalars.cpp hashing.cpp
  keygen.cpp keys.cpp known_answers.cpp msm.cpp point_pass.cpp point_queue.cpp prepared_bases.cpp
  resident_sums.cpp rows.cpp scalars.cpp spoil.cpp subgroup_plan.cpp subgroup_test.cpp
  summation.cpp system.cpp ternary.cpp transfer.cpp validation.cpp)
