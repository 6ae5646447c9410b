pointmill_test(types LINK pointmill_types)
