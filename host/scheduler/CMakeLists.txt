pointmill_part(scheduler
  cores.cpp dealer.cpp device.cpp ledger.cpp listener.cpp plan.cpp scheduler.cpp task.cpp
  team.cpp)
