pointmill_test(scheduler SOURCES
  block_queue_test.cpp dealer_test.cpp failover_test.cpp ledger_test.cpp plan_test.cpp
  scheduler_test.cpp)
