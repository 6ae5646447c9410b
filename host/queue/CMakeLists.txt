pointmill_part(queue
  hash_request.cpp job.cpp job_queue.cpp lane.cpp request.cpp sum_request.cpp validate_request.cpp
  work_request.cpp)
