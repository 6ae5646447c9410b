pointmill_test(scheduler)
