#include "kernels/targets/cpu/random_order.hpp"

#include "kernels/math/random/chacha.hpp"

namespace pointmill::kernels {
namespace {

/// Uniform draws, from four blocks of the stream at a time.
class OrderDraws {
 public:
  explicit OrderDraws(const Key& key) : stream_(key, Purpose::order, 0, 0) {}

  /// Unbiased, by rejection: Lemire, "Fast Random Integer Generation in an Interval".
  u32 below(u32 limit) {
    for (;;) {
      if (used_ == words_.size()) refill();
      const u64 scaled = u64{words_[used_++]} * limit;
      const auto fraction = static_cast<u32>(scaled);
      if (fraction >= limit || fraction >= (0 - limit) % limit) return scaled >> 32;
    }
  }

 private:
  using Four = u32 __attribute__((vector_size(16)));

  void refill() {
    const BlockOf<Four> blocks = stream_.blocks(Four{0, 1, 2, 3} + position_, Four{});
    std::memcpy(words_.data(), &blocks, sizeof blocks);
    position_ += 4;
    used_ = 0;
  }

  Stream stream_;
  u32 position_ = 0;
  std::array<u32, 64> words_{};
  size_t used_ = words_.size();
};

}  // namespace

// Fisher and Yates's shuffle, from the inside out.
void fill_in_random_order(const Key& key, std::span<std::uint32_t> order) {
  OrderDraws draws(key);
  for (u32 i = 0; i < order.size(); ++i) {
    order[i] = i;
    std::swap(order[i], order[draws.below(i + 1)]);
  }
}

}  // namespace pointmill::kernels
