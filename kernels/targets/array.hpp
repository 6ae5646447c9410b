// Typed memory on a queue.
#pragma once

#include "kernels/common/prelude.hpp"
#include "kernels/targets/queue.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// `size` items in a queue's memory.
template <class T>
class Array {
 public:
  Array() = default;
  Array(Queue& queue, size_t size) : Array(queue.allocate(size * sizeof(T)), size) {}
  /// The host's items, which must outlive the step.
  Array(Queue& queue, std::span<T> host)
    requires std::is_const_v<T>
      : Array(queue.share(host.data(), host.size_bytes()), host.size()) {}

  T* data() const { return reinterpret_cast<T*>(memory_.get()); }
  size_t size() const { return size_; }

  std::vector<T> download(Queue& queue) const {
    std::vector<T> host(size_);
    queue.download(host.data(), data(), size_ * sizeof(T));
    return host;
  }

 private:
  Array(Memory memory, size_t size) : memory_(std::move(memory)), size_(size) {}

  Memory memory_;
  size_t size_ = 0;
};

}  // namespace pointmill::kernels::inline PM_TARGET
