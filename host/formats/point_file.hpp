// An open file of points, as the library's own jobs see it.
#pragma once

#include <memory>
#include <string>

#include "host/formats/io/byte_stream.hpp"
#include "host/formats/structure.hpp"

namespace pointmill::formats {

class OpenedFile : public StructuredFile {
 public:
  /// Its bytes. `ByteStream::again` gives a stream of them to read, if the file has a structure.
  [[nodiscard]] virtual const ByteStream& stream() const = 0;
};

/// `open_points` with its real type.
std::unique_ptr<OpenedFile> open_file(const std::string& path,
                                      const PointFileOptions& options = {});
std::unique_ptr<OpenedFile> open_file(ByteStream stream, const PointFileOptions& options = {});

}  // namespace pointmill::formats
