// Brings a batch of messages to a target.
#pragma once

#include "kernels/math/hash/expand.hpp"
#include "kernels/steps/launcher.hpp"

namespace pointmill::kernels::inline PM_TARGET {

template <class Hash>
class ResidentMessages {
 public:
  /// `block` must outlive this.
  ResidentMessages(Queue& queue, const MessageBlock& block, std::string_view dst)
      : tag_(dst_prime(dst, Hash::digest_size)),
        resident_tag_(queue, tag_),
        bytes_(queue, block.bytes),
        ends_(queue, block.ends) {}
  ResidentMessages(const ResidentMessages&) = delete;
  ResidentMessages& operator=(const ResidentMessages&) = delete;

  Messages view() const { return {bytes_.data(), ends_.data(), resident_tag_.data(), tag_.size()}; }

 private:
  Bytes tag_;
  Array<const u8> resident_tag_;
  Array<const u8> bytes_;
  Array<const u64> ends_;
};

}  // namespace pointmill::kernels::inline PM_TARGET
