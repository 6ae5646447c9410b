pointmill_part(jobs
  arguments.cpp bases.cpp context.cpp engine.cpp generate.cpp hashing.cpp keygen.cpp keys.cpp
  known_answers.cpp msm.cpp point_pass.cpp resident_sums.cpp rows.cpp scalars.cpp spoil.cpp ternary.cpp
  subgroup_plan.cpp subgroup_test.cpp summation.cpp transfer.cpp validation.cpp)
