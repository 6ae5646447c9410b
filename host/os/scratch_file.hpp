// A temporary file with no name, for what does not fit in memory or must be read twice.
#pragma once

#include <fcntl.h>

#include <cstdlib>
#include <string>
#include <utility>

#include "host/os/descriptor.hpp"
#include "pointmill/error.hpp"

namespace pointmill::os {

/// Lies under TMPDIR. A failure is a system error.
class ScratchFile {
 public:
  /// `need` starts its errors, as in "a long report needs a temporary file".
  explicit ScratchFile(std::string need) : need_(std::move(need)) {
    const char* chosen = std::getenv("TMPDIR");
    folder_ = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
    std::string path = folder_ + "/pointmill-XXXXXX";
    file_ = Descriptor(::mkostemp(path.data(), O_CLOEXEC));
    if (file_.number() < 0 || ::unlink(path.c_str()) != 0) refuse();
  }

  void append(ByteView bytes) const {
    if (!write_all(file_.number(), bytes.data(), bytes.size())) refuse();
  }

  void write_at(std::uint64_t offset, ByteView bytes) const {
    const auto write = [&](std::size_t done) {
      return ::pwrite(file_.number(), &bytes[done], bytes.size() - done,
                      static_cast<off_t>(offset + done));
    };
    if (transfer(file_.number(), POLLOUT, bytes.size(), write) != bytes.size()) refuse();
  }

  /// Fills `out` unless the file ends first, and returns how many bytes it got.
  std::size_t read_at(std::uint64_t offset, std::span<std::uint8_t> out) const {
    const auto got = file_.read_at(offset, out);
    if (!got) refuse();
    return *got;
  }

  Descriptor release() && { return std::move(file_); }

 private:
  [[noreturn]] void refuse() const {
    const std::string cause = last_error();
    throw Error(ErrorKind::system, need_ + ", and " + folder_ + " cannot take one: " + cause +
                                       "; set TMPDIR to a folder that can");
  }

  std::string need_;
  std::string folder_;
  Descriptor file_;
};

}  // namespace pointmill::os
