pointmill_test(structure BACKENDS SOURCES specimen.cpp)
