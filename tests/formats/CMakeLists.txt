pointmill_test(formats SOURCES prover_samples.cpp reading.cpp samples.cpp)
