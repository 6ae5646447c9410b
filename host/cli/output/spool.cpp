#include "host/cli/output/spool.hpp"

#include <algorithm>
#include <cstddef>

namespace pointmill::cli {
namespace {

std::uint64_t most_in_memory = std::size_t{8} << 20;
constexpr std::size_t replay_size = std::size_t{1} << 18;

ByteView bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

}  // namespace

void Spool::keep_within(std::uint64_t memory_limit) {
  constexpr std::uint64_t parts = 32;
  if (memory_limit != 0) most_in_memory = std::min(most_in_memory, memory_limit / parts);
}

void Spool::append(std::string_view bytes) {
  if (newer_.size() + bytes.size() <= most_in_memory) {
    newer_.append(bytes);
    return;
  }
  if (!older_) older_.emplace("so much output needs a temporary file until the command succeeds");
  older_->append(bytes_of(newer_));
  older_->append(bytes_of(bytes));
  newer_.clear();
}

void Spool::replay(const std::function<void(std::string_view)>& receive) const {
  if (older_) {
    Bytes piece(replay_size);
    std::uint64_t offset = 0;
    while (const std::size_t size = older_->read_at(offset, piece)) {
      receive({reinterpret_cast<const char*>(piece.data()), size});
      offset += size;
    }
  }
  receive(newer_);
}

}  // namespace pointmill::cli
