// A cap on the memory that steps allocate on one GPU.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>

namespace pointmill::kernels {

/// Safe to use from several threads at once.
class Quota {
 public:
  explicit Quota(std::uint64_t bytes) : limit_(bytes) {}

  /// While it lives, what this thread's steps allocate on a GPU counts against `quota`, or against
  /// nothing if that is null.
  class Scope {
   public:
    explicit Scope(std::shared_ptr<Quota> quota);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    std::shared_ptr<Quota> before_;
  };

  /// Takes `bytes` from this thread's quota, if it has one, until the result is released. Throws a
  /// memory error if they are not left.
  static std::shared_ptr<void> charge(std::size_t bytes);
  /// The same for memory that is already held, so it never fails.
  static std::shared_ptr<void> charge_held(const std::shared_ptr<Quota>& quota, std::size_t bytes);

 private:
  static std::shared_ptr<void> refund_later(const std::shared_ptr<Quota>& quota, std::size_t bytes);

  std::uint64_t limit_;
  std::atomic<std::uint64_t> taken_ = 0;
};

}  // namespace pointmill::kernels
