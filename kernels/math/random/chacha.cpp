#include "kernels/math/random/chacha.hpp"

namespace pointmill::kernels {

void fill_from_key(const Key& key, std::uint64_t first_block, std::span<std::uint8_t> out) {
  const Stream stream(key, Purpose::host, 0, 0);
  for (size_t done = 0; done < out.size(); done += sizeof(Block)) {
    const Block block = stream.block(first_block + (done / sizeof(Block)));
    std::memcpy(out.data() + done, &block, std::min(sizeof(Block), out.size() - done));
  }
}

}  // namespace pointmill::kernels
