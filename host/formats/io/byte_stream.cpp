#include "host/formats/io/byte_stream.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <utility>

#include "host/formats/io/block_buffer.hpp"
#include "host/formats/wording.hpp"
#include "host/os/scratch_file.hpp"
#include "pointmill/secrets.hpp"

namespace pointmill::formats {
namespace {

/// Wiped after use, as it may have held a witness or a secret key.
std::shared_ptr<std::uint8_t> new_window() {
  const auto memory = allocate_bytes(ByteStream::look_ahead);
  return {memory.get(), [memory](std::uint8_t* bytes) { wipe(bytes, ByteStream::look_ahead); }};
}

std::size_t zeros_at_end(ByteView bytes) {
  std::size_t zeros = 0;
  while (zeros < bytes.size() && bytes[bytes.size() - 1 - zeros] == 0) ++zeros;
  return zeros;
}

int open_for_reading(const std::string& path) {
  if (path == "-") return fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
  if (path.find('\0') != std::string::npos) {
    throw Error(ErrorKind::usage, "a file's name cannot hold a zero byte");
  }
  return open(path.c_str(), O_RDONLY | O_CLOEXEC);
}

}  // namespace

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

ByteStream::Stamp ByteStream::stamp_of(const struct stat& status) {
  return {status.st_dev, status.st_ino, static_cast<std::uint64_t>(status.st_size),
          static_cast<std::uint64_t>(status.st_mtim.tv_sec),
          static_cast<std::uint64_t>(status.st_mtim.tv_nsec)};
}

ByteStream::ByteStream(const std::string& path, IfEmpty if_empty)
    : name_(path == "-" ? "standard input" : path),
      file_(std::make_shared<os::Descriptor>(open_for_reading(path))) {
  struct stat status{};
  if (file_->number() < 0 || fstat(file_->number(), &status) != 0) {
    fail("cannot open it: " + os::last_error());
  }
  if (S_ISDIR(status.st_mode)) fail("this is a directory, not a file");
  // Files that the kernel makes up have content but no size, so they are read like pipes.
  const off_t origin = lseek(file_->number(), 0, SEEK_CUR);
  if (S_ISREG(status.st_mode) && origin >= 0 && status.st_size > origin) {
    origin_ = static_cast<std::uint64_t>(origin);
    size_ = static_cast<std::uint64_t>(status.st_size - origin);
    stamp_ = stamp_of(status);
    std::error_code ignored;
    if (path != "-") path_ = std::filesystem::canonical(path, ignored);
  }
  window_ = new_window();
  const ByteView head = peek();
  if (head.empty() && if_empty == IfEmpty::refuse) fail("the file is empty");
  if (size_ || head.size() == look_ahead) return;
  size_ = head.size();
  memory_ = head;
  memory_owner_ = std::exchange(window_, new_window());
  window_size_ = 0;
  file_ = nullptr;
}

ByteStream::ByteStream(std::string name, ByteView memory)
    : name_(std::move(name)), memory_(memory), size_(memory.size()), window_(new_window()) {
  if (memory.empty()) fail("it is empty");
}

ByteStream ByteStream::again() const {
  if (!size_) fail("a pipe cannot be read twice", ErrorKind::usage);
  ByteStream other(*this);
  other.window_ = new_window();
  other.offset_ = other.window_offset_ = other.window_size_ = 0;
  return other;
}

void ByteStream::read_at(std::uint64_t offset, std::span<std::uint8_t> out) const {
  const auto got =
      file_
          ? file_->read_at(origin_ + offset, out)
          : std::ranges::copy(clipped(memory_, offset, out.size()), out.begin()).out - out.begin();
  if (!got) fail_at(offset, "cannot read: " + os::last_error());
  if (*got < out.size()) fail_at(offset + *got, "the file shrank while it was being read");
}

std::size_t ByteStream::fetch(std::uint64_t offset, std::span<std::uint8_t> out) {
  if (size_) {
    out = out.first(std::min<std::uint64_t>(out.size(), *size_ - offset));
    read_at(offset, out);
    return out.size();
  }
  if (pipe_ended_) return 0;
  const auto got = file_->read(out);
  if (!got) fail_at(offset, "cannot read: " + os::last_error());
  pipe_ended_ = *got < out.size();
  const std::size_t zeros = zeros_at_end(out.first(*got));
  pipe_zeros_ = zeros + (zeros == *got ? pipe_zeros_ : 0);
  return *got;
}

ByteView ByteStream::buffered() const {
  if (offset_ < window_offset_) return {};
  return clipped({window_.get(), window_size_}, offset_ - window_offset_, look_ahead);
}

ByteView ByteStream::peek(std::size_t count) {
  const ByteView held = buffered();
  if (held.size() < count && offset_ + held.size() != size_) {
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
  os::ScratchFile copy(name_ + ": this kind of file needs a temporary copy when it is piped");
  const std::uint64_t resume = std::exchange(offset_, 0);
  for (ByteView bytes = peek(); !bytes.empty(); bytes = peek()) {
    copy.append(bytes);
    offset_ += bytes.size();
  }
  file_ = std::make_shared<os::Descriptor>(std::move(copy).release());
  size_ = std::exchange(offset_, resume);
}

void ByteStream::expect_end(std::string_view last) {
  if (!peek(1).empty()) fail_at(offset_, concat("there is more data after ", last));
}

void ByteStream::require_unchanged() const {
  if (!stamp_) return;
  struct stat status{};
  bool same = fstat(file_->number(), &status) == 0 && stamp_of(status) == stamp_;
  if (same && stat(path_.c_str(), &status) == 0) same = stamp_of(status) == stamp_;
  if (!same) fail("the file changed while it was being read; run this again once it is complete");
}

std::uint64_t ByteStream::trailing_zeros() const {
  if (!size_) return std::min<std::uint64_t>(pipe_zeros_, look_ahead);
  Bytes tail(std::min<std::uint64_t>(*size_, look_ahead));
  read_at(*size_ - tail.size(), tail);
  return zeros_at_end(tail);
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
