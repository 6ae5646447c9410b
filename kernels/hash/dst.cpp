#include "kernels/hash/dst.hpp"

#include "kernels/hash/sha256.hpp"

namespace pointmill::kernels {

std::vector<u8> dst_prime(std::string_view dst) {
  constexpr size_t longest = 255;
  std::vector<u8> tag(dst.begin(), dst.end());
  if (tag.size() > longest) {
    constexpr std::string_view prefix = "H2C-OVERSIZE-DST-";
    Sha256 hash;
    hash.update(reinterpret_cast<const u8*>(prefix.data()), prefix.size());
    hash.update(tag.data(), tag.size());
    tag.resize(Sha256::digest_size);
    hash.finish(tag.data());
  }
  tag.push_back(static_cast<u8>(tag.size()));
  return tag;
}

}  // namespace pointmill::kernels
