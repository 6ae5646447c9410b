#include "host/formats/byte_stream.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <system_error>
#include <utility>

#include "host/formats/block_buffer.hpp"
#include "host/formats/scratch_file.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats {
namespace {

constexpr std::size_t largest_call = 1 << 30;

int open_for_reading(const std::string& path) {
  if (path == "-") return fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
  if (path.find('\0') != std::string::npos) {
    throw Error(ErrorKind::usage, "a file's name cannot hold a zero byte");
  }
  return open(path.c_str(), O_RDONLY | O_CLOEXEC);
}

}  // namespace

std::string last_system_error() { return std::generic_category().message(errno); }

std::uint64_t little_endian(ByteView bytes) {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) value |= std::uint64_t{bytes[i]} << (8 * i);
  return value;
}

std::uint64_t big_endian(ByteView bytes) {
  std::uint64_t value = 0;
  for (const std::uint8_t byte : bytes) value = value << 8 | byte;
  return value;
}

bool all_zero(ByteView bytes) {
  return std::ranges::all_of(bytes, [](std::uint8_t byte) { return byte == 0; });
}

ByteView clipped(ByteView bytes, std::uint64_t offset, std::uint64_t count) {
  if (offset >= bytes.size()) return {};
  return bytes.subspan(offset, std::min<std::uint64_t>(count, bytes.size() - offset));
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

void Descriptor::swap(Descriptor& other) noexcept { std::swap(number_, other.number_); }

void Descriptor::read_at(std::uint64_t offset, std::span<std::uint8_t> out,
                         std::string_view name) const {
  while (!out.empty()) {
    const ssize_t got =
        pread(number_, out.data(), std::min(out.size(), largest_call), static_cast<off_t>(offset));
    if (got > 0) {
      out = out.subspan(static_cast<std::size_t>(got));
      offset += static_cast<std::uint64_t>(got);
    } else if (got == 0 || errno != EINTR) {
      const std::string cause = got == 0 ? "the file shrank while it was being read"
                                         : "cannot read: " + last_system_error();
      throw Error(ErrorKind::input, concat(name, ": offset ", offset, ": ", cause));
    }
  }
}

ByteStream::ByteStream(const std::string& path)
    : name_(path == "-" ? "standard input" : path), descriptor_(open_for_reading(path)) {
  struct stat status{};
  if (descriptor_.number() < 0 || fstat(descriptor_.number(), &status) != 0) {
    fail("cannot open it: " + last_system_error());
  }
  if (S_ISDIR(status.st_mode)) fail("this is a directory, not a file");
  // Files that the kernel makes up have content but no size, so they are read like pipes.
  const off_t origin = lseek(descriptor_.number(), 0, SEEK_CUR);
  regular_ = S_ISREG(status.st_mode) && origin >= 0 && status.st_size > origin;
  if (regular_) {
    origin_ = static_cast<std::uint64_t>(origin);
    size_ = static_cast<std::uint64_t>(status.st_size - origin);
  }
  window_ = allocate_bytes(look_ahead);
  const std::size_t head = peek().size();
  if (head == 0) fail("the file is empty");
  if (head < look_ahead) size_ = head;
}

void ByteStream::read_at(std::uint64_t offset, std::span<std::uint8_t> out) const {
  descriptor_.read_at(origin_ + offset, out, name_);
}

std::size_t ByteStream::fetch(std::uint64_t offset, std::span<std::uint8_t> out) {
  if (size_) out = out.first(std::min<std::uint64_t>(out.size(), *size_ - offset));
  if (regular_) {
    read_at(offset, out);
    return out.size();
  }
  std::size_t done = 0;
  while (done < out.size() && !pipe_ended_) {
    const ssize_t got =
        ::read(descriptor_.number(), &out[done], std::min(out.size() - done, largest_call));
    if (got > 0) {
      done += static_cast<std::size_t>(got);
    } else if (got == 0) {
      pipe_ended_ = true;
    } else if (errno == EAGAIN) {
      pollfd readable{.fd = descriptor_.number(), .events = POLLIN};
      poll(&readable, 1, -1);
    } else if (errno != EINTR) {
      fail_at(offset + done, "cannot read: " + last_system_error());
    }
  }
  return done;
}

ByteView ByteStream::buffered() const {
  if (offset_ < window_offset_) return {};
  return clipped({window_.get(), window_size_}, offset_ - window_offset_, look_ahead);
}

ByteView ByteStream::peek(std::size_t count) {
  const ByteView held = buffered();
  if (held.size() < count && !pipe_ended_) {
    if (!held.empty()) std::memmove(window_.get(), held.data(), held.size());
    window_offset_ = offset_;
    window_size_ = held.size();
    window_size_ +=
        fetch(offset_ + held.size(), std::span(window_.get(), look_ahead).subspan(held.size()));
  }
  return clipped(buffered(), 0, count);
}

std::size_t ByteStream::read(std::span<std::uint8_t> out) {
  const ByteView held = clipped(buffered(), 0, out.size());
  std::ranges::copy(held, out.begin());
  const std::size_t got = held.size() + fetch(offset_ + held.size(), out.subspan(held.size()));
  offset_ += got;
  return got;
}

ByteView ByteStream::take(std::size_t count, std::string_view what) {
  const ByteView bytes = peek(count);
  offset_ += bytes.size();
  if (bytes.size() < count) fail_cut_off(offset_, what);
  return bytes;
}

void ByteStream::seek(std::uint64_t target) {
  if (size_ || target <= offset_) {
    offset_ = std::min(target, size_.value_or(target));
    return;
  }
  while (offset_ < target && !peek(1).empty()) {
    offset_ += std::min<std::uint64_t>(buffered().size(), target - offset_);
  }
}

void ByteStream::spool() {
  if (size_) return;
  ScratchFile copy(name_ + ": this layout needs a temporary copy when it is piped");
  const std::uint64_t resume = std::exchange(offset_, 0);
  for (ByteView bytes = peek(); !bytes.empty(); bytes = peek()) {
    copy.append(bytes);
    offset_ += bytes.size();
  }
  descriptor_.swap(copy.descriptor());
  regular_ = true;
  pipe_ended_ = false;
  size_ = std::exchange(offset_, resume);
}

void ByteStream::expect_end(std::string_view last) {
  if (!peek(1).empty()) fail_at(offset_, concat("there is more data after ", last));
}

void ByteStream::fail(std::string_view cause, ErrorKind kind) const {
  throw Error(kind, concat(name_, ": ", cause));
}

void ByteStream::fail_at(std::uint64_t offset, std::string_view cause) const {
  fail(concat("offset ", offset, ": ", cause));
}

void ByteStream::fail_cut_off(std::uint64_t end, std::string_view inside) const {
  fail_at(end, concat("the file is cut off inside ", inside));
}

}  // namespace pointmill::formats
