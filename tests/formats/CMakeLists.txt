pointmill_test(formats SOURCES reading.cpp samples.cpp
  LINK pointmill_formats pointmill_types pointmill_kernels pointmill_scalar pointmill_ternary
  Threads::Threads)
