#include "host/formats/io/block_buffer.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <utility>

#include "host/formats/wording.hpp"
#include "pointmill/error.hpp"

namespace pointmill::formats {

std::shared_ptr<std::uint8_t> allocate_bytes(std::size_t size) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  constexpr std::size_t cache_line = 64;
  const bool large = size >= huge_page;
  void* memory = nullptr;
  if (posix_memalign(&memory, large ? huge_page : cache_line, size) != 0) {
    throw Error(ErrorKind::memory, concat("no memory for ", size, " bytes of input"));
  }
#ifdef MADV_HUGEPAGE
  // Faults on small pages cost more than the read that fills them. Only advice: it may be refused.
  if (large) madvise(memory, size / huge_page * huge_page, MADV_HUGEPAGE);
#endif
  return {static_cast<std::uint8_t*>(memory), [](std::uint8_t* bytes) { std::free(bytes); }};
}

BlockBuffer::BlockBuffer(std::size_t record_size, std::size_t max_count, std::uint64_t expected)
    : record_size_(record_size),
      max_count_(std::min(max_count, std::numeric_limits<std::size_t>::max() / record_size)),
      expected_(expected) {}

void BlockBuffer::grow() {
  constexpr std::uint64_t first_bytes = 1 << 16;
  constexpr std::uint64_t growth = 8;  // Steep, as pages that are never touched cost nothing.
  const std::uint64_t wanted =
      std::max({expected_, (first_bytes / record_size_) + 1, growth * capacity_});
  capacity_ = std::min<std::uint64_t>(wanted, max_count_);
  auto larger = allocate_bytes(capacity_ * record_size_);
  std::copy_n(bytes_.get(), count_ * record_size_, larger.get());
  bytes_ = std::move(larger);
}

Records BlockBuffer::finish() && {
  const ByteView bytes(bytes_.get(), count_ * record_size_);
  return {.count = count_, .bytes = bytes, .owner = std::move(bytes_)};
}

}  // namespace pointmill::formats
