#include "kernels/api/quota.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "pointmill/error.hpp"

namespace pointmill::kernels {
namespace {

thread_local std::shared_ptr<Quota> current;

}  // namespace

Quota::Scope::Scope(std::shared_ptr<Quota> quota)
    : before_(std::exchange(current, std::move(quota))) {}

Quota::Scope::~Scope() { current = std::move(before_); }

std::shared_ptr<void> Quota::charge(std::size_t bytes) {
  if (!current) return {};
  std::uint64_t taken = current->taken_;
  do {
    if (bytes > current->limit_ - std::min(taken, current->limit_)) {
      throw Error(ErrorKind::memory,
                  std::to_string(bytes) + " more bytes on the GPU would pass the memory limit");
    }
  } while (!current->taken_.compare_exchange_weak(taken, taken + bytes));
  return refund_later(current, bytes);
}

std::shared_ptr<void> Quota::charge_held(const std::shared_ptr<Quota>& quota, std::size_t bytes) {
  if (!quota) return {};
  quota->taken_ += bytes;
  return refund_later(quota, bytes);
}

std::shared_ptr<void> Quota::refund_later(const std::shared_ptr<Quota>& quota, std::size_t bytes) {
  return {quota.get(), [quota, bytes](void*) { quota->taken_ -= bytes; }};
}

}  // namespace pointmill::kernels
