#include "kernels/api/sha256.hpp"

#include "kernels/math/digest/sha2.hpp"

namespace pointmill::kernels {

Sha256Digest sha256(ByteView message) {
  Sha256 hash;
  hash.update(message.data(), message.size());
  Sha256Digest digest{};
  hash.finish(digest.data());
  return digest;
}

}  // namespace pointmill::kernels
