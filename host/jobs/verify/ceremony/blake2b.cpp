#include "host/jobs/verify/ceremony/blake2b.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace pointmill::jobs {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::array<std::uint64_t, 8> blake_initial{
    0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
    0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179};

/// The order in which each round takes the message's words, a hex digit for each.
constexpr std::array<std::uint64_t, 10> blake_schedule{
    0x0123456789abcdef, 0xea489fd61c02b753, 0xb8c052fdae367194, 0x7931dcbe265a40f8,
    0x905724afe1bc683d, 0x2c6a0b834d75fe19, 0xc51fed4a0763928b, 0xdb7ec13950f4862a,
    0x6fe9b308c2d714a5, 0xa2847615fb9e3cd0};

}  // namespace

Blake2b::Blake2b() : chain_(blake_initial) {
  chain_[0] ^= 0x01010040;  // Sequential mode, no key, and 64 bytes of output.
}

std::optional<Blake2b> Blake2b::resume(ByteView state) {
  Blake2b hash;
  const auto take = [&](auto& member) {
    std::memcpy(&member, state.data(), sizeof member);
    state = state.subspan(sizeof member);
  };
  take(hash.buffer_);
  take(hash.chain_);
  take(hash.compressed_);
  take(hash.buffered_);
  std::uint64_t finished = 0;
  take(finished);
  if (hash.buffered_ > hash.buffer_.size() || finished != 0) return std::nullopt;
  return hash;
}

Blake2b& Blake2b::add(ByteView bytes) {
  while (!bytes.empty()) {
    if (buffered_ == buffer_.size()) compress(false);
    const std::size_t taken = std::min<std::size_t>(bytes.size(), buffer_.size() - buffered_);
    std::memcpy(buffer_.data() + buffered_, bytes.data(), taken);
    buffered_ += taken;
    bytes = bytes.subspan(taken);
  }
  return *this;
}

Bytes Blake2b::digest() const {
  Blake2b end = *this;
  std::ranges::fill(std::span(end.buffer_).subspan(buffered_), 0);
  end.compress(true);
  const auto bytes = std::bit_cast<std::array<std::uint8_t, 64>>(end.chain_);
  return {bytes.begin(), bytes.end()};
}

void Blake2b::compress(bool last) {
  compressed_ += std::exchange(buffered_, 0);
  const auto message = std::bit_cast<std::array<std::uint64_t, 16>>(buffer_);
  std::uint64_t v[16];
  std::ranges::copy(blake_initial, std::ranges::copy(chain_, v).out);
  v[12] ^= compressed_;
  if (last) v[14] = ~v[14];

#pragma GCC unroll 12
  for (unsigned round = 0; round < 12; ++round) {
#pragma GCC unroll 16
    for (unsigned half_mix = 0; half_mix < 16; ++half_mix) {
      // The four columns, then the four diagonals.
      const unsigned column = half_mix / 2 % 4;
      const unsigned slope = half_mix / 8;
      std::uint64_t& a = v[column];
      std::uint64_t& b = v[4 + ((column + slope) % 4)];
      std::uint64_t& c = v[8 + ((column + (2 * slope)) % 4)];
      std::uint64_t& d = v[12 + ((column + (3 * slope)) % 4)];
      a += b + message[(blake_schedule[round % 10] >> (60 - (4 * half_mix))) & 15];
      d = std::rotr(d ^ a, half_mix % 2 == 0 ? 32 : 16);
      c += d;
      b = std::rotr(b ^ c, half_mix % 2 == 0 ? 24 : 63);
    }
  }
  for (unsigned i = 0; i < 8; ++i) chain_[i] ^= v[i] ^ v[i + 8];
}

}  // namespace pointmill::jobs
