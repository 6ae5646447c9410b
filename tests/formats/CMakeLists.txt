pointmill_test(formats
  SOURCES damage_test.cpp gnark_arkworks_test.cpp kzg_test.cpp limits_test.cpp plain_lists_test.cpp
          reading.cpp samples.cpp scalars_messages_test.cpp snarkjs_test.cpp
  LINK pointmill_formats pointmill_types Threads::Threads)
target_sources(formats_tests PRIVATE shards_test.cpp)
