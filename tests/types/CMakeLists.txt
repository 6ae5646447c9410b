pointmill_test(types SOURCES types_test.cpp LINK pointmill_types)
