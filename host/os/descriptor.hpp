// File descriptors. host/os has only headers, so that the program can use it with either library.
#pragma once

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <system_error>
#include <utility>

namespace pointmill::os {

/// What `errno` means.
inline std::string last_error() { return std::generic_category().message(errno); }

/// Repeats `call(done)`, a read or a write, until it has moved `size` bytes or moves none. Returns
/// how many it moved. On failure it returns nothing, and `errno` has the cause.
std::optional<std::size_t> transfer(int number, short event, std::size_t size, const auto& call) {
  std::size_t done = 0;
  while (done < size) {
    const ssize_t moved = call(done);
    if (moved == 0) break;
    if (moved > 0) {
      done += static_cast<std::size_t>(moved);
    } else if (errno == EAGAIN) {  // The parent process left it non-blocking.
      pollfd ready{.fd = number, .events = event};
      ::poll(&ready, 1, -1);
    } else if (errno != EINTR) {
      return std::nullopt;
    }
  }
  return done;
}

/// On failure, `errno` has the cause.
inline bool write_all(int number, const void* data, std::size_t size) noexcept {
  return transfer(number, POLLOUT, size, [&](std::size_t done) {
           return ::write(number, static_cast<const char*>(data) + done, size - done);
         }) == size;
}

/// Owns what `open` or `dup` returned, which may be -1.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  [[nodiscard]] int number() const { return number_; }

  /// These two fill `out` unless the file ends first, and return what `transfer` does.
  [[nodiscard]] std::optional<std::size_t> read(std::span<std::uint8_t> out) const {
    return transfer(number_, POLLIN, out.size(), [&](std::size_t done) {
      return ::read(number_, &out[done], out.size() - done);
    });
  }
  [[nodiscard]] std::optional<std::size_t> read_at(std::uint64_t offset,
                                                   std::span<std::uint8_t> out) const {
    return transfer(number_, POLLIN, out.size(), [&](std::size_t done) {
      return ::pread(number_, &out[done], out.size() - done, static_cast<off_t>(offset + done));
    });
  }

  /// Whether it succeeded: some file systems report a full disk only now.
  bool close() noexcept { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0; }

 private:
  int number_;
};

}  // namespace pointmill::os
