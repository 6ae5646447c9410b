pointmill_part(scheduler cores.cpp dealer.cpp device.cpp plan.cpp scheduler.cpp)
