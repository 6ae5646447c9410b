// Drives rejection sampling, and holds secrets while a step runs.
#pragma once

#include "kernels/common/secrets.hpp"
#include "kernels/math/random/draws.hpp"
#include "kernels/steps/launcher.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Calls `attempt` until it has retired all `count` items, or `most` times. Returns those left.
template <class Target, class Attempt>
Indices in_rounds(Queue& queue, size_t count, const Draws& draws, const Attempt& attempt,
                  u32 most = no_entry) {
  if (count == 0) return {};
  const Array<u32> items(queue, count);
  Target::launch(queue, count, ListAllTask{items.data()});
  Round round{draws, 0, items.data(), count};
  for (; round.count > 0 && round.number < most; ++round.number) {
    attempt(round);
    round.count = queue.compact(round.items, round.count);
  }
  Indices left(round.count);
  queue.download(left.data(), round.items, round.count * sizeof(u32));
  return left;
}

/// An array that is zeroed before it is freed, as is the stack that the step used.
template <class T>
class SecretArray : public Array<T> {
 public:
  SecretArray(Queue& queue, size_t size) : Array<T>(queue, size), queue_(&queue) {}
  SecretArray(const SecretArray&) = delete;
  SecretArray& operator=(const SecretArray&) = delete;

  ~SecretArray() {
    wipe_stack();
    try {
      queue_->zero(this->data(), this->size() * sizeof(T));
      queue_->finish();
    } catch (...) {  // NOLINT(bugprone-empty-catch): a failed device runs nothing more
    }
  }

 private:
  Queue* queue_;
};

}  // namespace pointmill::kernels::inline PM_TARGET
