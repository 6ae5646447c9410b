#include "host/cli/output/spool.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdlib>

namespace pointmill::cli {
namespace {

std::uint64_t most_in_memory = std::size_t{8} << 20;
constexpr std::size_t replay_size = std::size_t{1} << 18;

std::unique_ptr<Descriptor> open_nameless() {
  const char* const chosen = std::getenv("TMPDIR");
  const std::string folder = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  const std::string name = "a temporary file in " + folder + " (TMPDIR)";
  std::string path = folder + "/pointmill-XXXXXX";
  auto file = std::make_unique<Descriptor>(::mkstemp(path.data()), name);
  ::unlink(path.c_str());
  return file;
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
  if (!older_) older_ = open_nameless();
  older_->write(newer_);
  older_->write(bytes);
  newer_.clear();
}

void Spool::replay(const std::function<void(std::string_view)>& receive) const {
  if (older_) {
    std::string piece(replay_size, '\0');
    off_t offset = 0;
    while (const ssize_t size = ::pread(older_->number(), piece.data(), piece.size(), offset)) {
      if (size < 0 && errno == EINTR) continue;
      if (size < 0) cannot_write(older_->name());
      receive({piece.data(), static_cast<std::size_t>(size)});
      offset += size;
    }
  }
  receive(newer_);
}

}  // namespace pointmill::cli
