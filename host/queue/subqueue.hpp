// A bounded queue of jobs, with the threads that run them. Requests that are alike wait together.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <thread>
#include <unordered_map>
#include <vector>

#include "host/queue/request.hpp"
#include "pointmill/job_queue.hpp"

namespace pointmill::queue {

/// Safe to use from several threads at once. Its threads own it, so it lives until `close`.
class Subqueue : public std::enable_shared_from_this<Subqueue> {
 public:
  Subqueue(const Engine& engine, const QueueOptions& options, unsigned max_runners);

  /// Waits for room or refuses, as the options say. Without `may_wait` it always refuses.
  std::shared_ptr<detail::JobState> submit(std::unique_ptr<Request> request, bool may_wait);
  /// Ends the job as cancelled, if it is still waiting.
  void withdraw(const detail::JobState& job);
  void flush();
  /// Returns whether there was any job to wait for.
  bool drain();
  /// Cancels every job, now and later.
  void cancel_all();
  /// After `cancel_all`: waits for the threads.
  void close();

  /// The subqueue whose job this thread is running, or null.
  static const Subqueue* current();

 private:
  using Clock = std::chrono::steady_clock;

  struct Batch {
    Requests requests;
    std::uint64_t items = 0;
    std::uint64_t bytes = 0;
    Clock::time_point due;
    bool open = false;  ///< Which of the two lists it is in.
  };
  using Batches = std::list<Batch>;

  struct Place {
    Batches::iterator batch;
    Requests::iterator request;
  };

  [[nodiscard]] bool has_room_for(const Request& request) const;
  void admit(std::unique_lock<std::mutex>& lock, const Request& request, bool may_wait);
  void ensure_runner();
  Batches::iterator batch_for(const Request& request);
  void seal(Batches::iterator batch);
  void seal_all();
  /// Waits for a batch that is due. Returns none when the subqueue is closing.
  Requests take(std::unique_lock<std::mutex>& lock);
  void run_jobs();
  /// Outside the lock, as it releases the callers' inputs. No outcome means cancelled.
  void end(Requests requests);

  Engine engine_;
  QueueOptions options_;
  unsigned max_runners_;
  std::uint64_t max_batch_bytes_;

  std::mutex mutex_;
  std::condition_variable work_arrived_;
  std::condition_variable room_made_;
  Batches open_;    ///< Still collecting, oldest first. They do so until a thread takes them.
  Batches sealed_;  ///< Ready to run.
  std::unordered_map<const detail::JobState*, Place> waiting_;
  std::list<const Requests*> running_;
  std::size_t jobs_ = 0;
  std::uint64_t bytes_ = 0;
  std::size_t ending_ = 0;  ///< Jobs that have given up their room, and are not yet `ready`.
  /// Callers that wait for room get it in turn, so that small jobs cannot keep out a large one.
  std::uint64_t next_ticket_ = 0;
  std::uint64_t serving_ticket_ = 0;
  std::vector<std::thread> runners_;
  bool closing_ = false;
};

}  // namespace pointmill::queue
