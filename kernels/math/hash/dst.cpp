#include "kernels/math/hash/dst.hpp"

#include "kernels/math/digest/sha2.hpp"

namespace pointmill::kernels {
namespace {

template <class Hash>
std::vector<u8> shortened(const std::vector<u8>& tag) {
  constexpr std::string_view prefix = "H2C-OVERSIZE-DST-";
  Hash hash;
  hash.update(reinterpret_cast<const u8*>(prefix.data()), prefix.size());
  hash.update(tag.data(), tag.size());
  std::vector<u8> digest(Hash::digest_size);
  hash.finish(digest.data());
  return digest;
}

}  // namespace

std::vector<u8> dst_prime(std::string_view dst, size_t digest_size) {
  constexpr size_t longest = 255;
  std::vector<u8> tag(dst.begin(), dst.end());
  if (tag.size() > longest)
    tag = digest_size == Sha256::digest_size ? shortened<Sha256>(tag) : shortened<Sha512>(tag);
  tag.push_back(static_cast<u8>(tag.size()));
  return tag;
}

}  // namespace pointmill::kernels
