#include "host/jobs/validate/duplicates.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace pointmill::jobs {
namespace {

template <class Item, std::size_t extent>
std::span<std::uint8_t> bytes_of_items(std::span<Item, extent> items) {
  return {reinterpret_cast<std::uint8_t*>(items.data()), items.size_bytes()};
}

}  // namespace

Fingerprinter::Fingerprinter(const kernels::Key& key) {
  kernels::fill_from_key(key, 0, bytes_of_items(std::span(factors_)));
}

// Each half is Dietzfelbinger's multiply-shift hash of the record's words, which is strongly
// universal: the top 64 bits of a random affine form modulo 2^128.
std::vector<Fingerprint> Fingerprinter::of(ByteView records, std::size_t record_size) const {
  std::vector<Fingerprint> prints(records.size() / record_size);
  std::array<std::uint64_t, most_words> words{};
  const std::span used = std::span(words).first((record_size + 7) / 8);
  for (std::size_t i = 0; i < prints.size(); ++i) {
    std::memcpy(words.data(), &records[i * record_size], record_size);
    for (std::size_t half = 0; half < factors_.size(); ++half) {
      __uint128_t sum = factors_[half].back();
      for (std::size_t k = 0; k < used.size(); ++k) sum += factors_[half][k] * used[k];
      prints[i][half] = static_cast<std::uint64_t>(sum >> 64);
    }
    prints[i][1] |= 1;
  }
  return prints;
}

FingerprintSet::FingerprintSet(std::uint64_t memory_bytes, unsigned bits)
    : memory_bytes_(memory_bytes), bits_(bits) {
  // While it grows, the table of half the size is held too.
  if (capacity() * sizeof(Fingerprint) * 3 / 2 <= memory_bytes) {
    held_.resize(capacity());
  } else {
    file_.emplace("finding duplicates among so many points needs a temporary file");
  }
}

std::span<const Fingerprint> FingerprintSet::slots(std::uint64_t first,
                                                   std::span<Fingerprint> buffer) const {
  buffer = buffer.first(std::min<std::uint64_t>(buffer.size(), capacity() - first));
  if (!file_) return std::span(held_).subspan(first, buffer.size());
  std::ranges::fill(buffer, Fingerprint{});
  file_->read_at(first * sizeof(Fingerprint), bytes_of_items(buffer));
  return buffer;
}

bool FingerprintSet::insert(const Fingerprint& print) {
  if (2 * count_ >= capacity()) grow();
  std::array<Fingerprint, 8> buffer{};
  for (std::uint64_t at = print[0] >> (64 - bits_);; at %= capacity()) {
    for (const Fingerprint& slot : slots(at, buffer)) {
      if (slot == print) return false;
      if (slot[1] != 0) {
        ++at;
        continue;
      }
      if (file_) {
        file_->write_at(at * sizeof print,
                        {reinterpret_cast<const std::uint8_t*>(print.data()), sizeof print});
      } else {
        held_[at] = print;
      }
      ++count_;
      return true;
    }
  }
}

void FingerprintSet::grow() {
  constexpr std::size_t step = 4096;
  FingerprintSet larger(memory_bytes_, bits_ + 1);
  std::vector<Fingerprint> buffer(step);
  for (std::uint64_t first = 0; first < capacity(); first += step) {
    for (const Fingerprint& slot : slots(first, buffer)) {
      if (slot[1] != 0) larger.insert(slot);
    }
  }
  *this = std::move(larger);
}

}  // namespace pointmill::jobs
