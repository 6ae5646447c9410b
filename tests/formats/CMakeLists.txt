pointmill_test(formats SOURCES reading.cpp samples.cpp
  LINK pointmill_formats pointmill_types Threads::Threads)
