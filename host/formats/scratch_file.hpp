// A file with no name, for input that must be read more than once.
#pragma once

#include <string>

#include "host/formats/byte_stream.hpp"

namespace pointmill::formats {

/// Lies under TMPDIR. A failure is a system error.
class ScratchFile {
 public:
  /// `need` starts its errors: whose copy it is, and why.
  explicit ScratchFile(std::string need);

  void append(ByteView bytes);
  [[nodiscard]] Descriptor& descriptor() { return descriptor_; }
  [[nodiscard]] const Descriptor& descriptor() const { return descriptor_; }

 private:
  [[noreturn]] void refuse() const;

  std::string need_;
  std::string folder_;
  Descriptor descriptor_{-1};
};

}  // namespace pointmill::formats
