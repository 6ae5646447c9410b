pointmill_test(formats SOURCES prover_samples.cpp reading.cpp samples.cpp
  LINK pointmill_formats pointmill_types pointmill_kernels pointmill_scalar pointmill_ternary
  Threads::Threads)
