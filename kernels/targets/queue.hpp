// A worker's memory and its ordered stream of work. Knows no curve.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

#include "kernels/api/observer.hpp"
#include "kernels/api/steps.hpp"

namespace pointmill::kernels {

/// "Read" from the `__PRETTY_FUNCTION__` of a template whose parameter `Task` is a `ReadTask<...>`.
/// Any other text is its own name.
std::string_view kernel_name(std::string_view signature);

/// These refer to their first argument.
Fill copy_from(const void* host);
Fill from_offset(const Fill& fill, std::size_t start);

/// Work runs in the order in which it was queued, perhaps after the call returns. Memory may be
/// released as soon as the work that uses it is queued.
class Queue {
 public:
  Queue();
  virtual ~Queue();

  /// Aligned to 64 bytes, and not initialised.
  virtual Memory allocate(std::size_t bytes) = 0;
  /// The host's bytes where the target can read them. They must not change before `finish`.
  virtual Memory share(const void* host, std::size_t bytes) = 0;
  /// The `bytes` that `fill` gives, where the target can read them.
  virtual Memory upload(const Fill& fill, std::size_t bytes);
  /// How much input to bring at once: what stays in a core's cache, or keeps a GPU busy.
  [[nodiscard]] virtual std::size_t upload_bytes() const;
  /// Waits for the queue.
  virtual void download(void* host, const void* resident, std::size_t bytes) = 0;
  /// The same, leaving no other copy on the host.
  virtual void download_secret(void* host, const void* resident, std::size_t bytes);
  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
  virtual void zero(void* resident, std::size_t bytes) = 0;
  /// Closes the gaps that `no_entry` leaves in a list, and returns its new length. Waits.
  virtual std::size_t compact(std::uint32_t* list, std::size_t count) = 0;
  /// Lists the resident flags that are at least `least`, which is not 0. Waits.
  virtual RaisedFlags raised(const std::uint8_t* flags, std::size_t count, std::uint8_t least);
  virtual void finish() = 0;

  /// These go around each launch. `signature` is a literal for `kernel_name`.
  virtual void begin_kernel(const char* signature, std::size_t count);
  virtual void end_kernel();
  /// Throws if the job was cancelled. `begin_kernel` calls it, and so should a long loop.
  void checkpoint() const;
  void observe(Observer* observer) { observer_ = observer; }

 protected:
  [[nodiscard]] bool traced() const;
  [[nodiscard]] Observer& observer() const { return *observer_; }

 private:
  Observer* observer_ = nullptr;
  std::unique_ptr<TraceEvent> kernel_;
};

/// That of a processor core: work runs at once, in ordinary memory.
std::unique_ptr<Queue> make_host_queue();
/// Throws a device error in a build without CUDA.
std::unique_ptr<Queue> make_cuda_queue(int device);

}  // namespace pointmill::kernels
