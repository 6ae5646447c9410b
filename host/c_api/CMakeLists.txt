pointmill_part(c_api
  arguments.cpp bases.cpp boundary.cpp engine.cpp files.cpp groups.cpp jobs.cpp options.cpp
  results.cpp ternary.cpp)
