// Python's bytes, seen from C++ without a copy.
#pragma once

#include <nanobind/nanobind.h>

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "pointmill/sources.hpp"
#include "pointmill/types.hpp"

namespace pointmill::python {

namespace nb = nanobind;

/// Throws a TypeError: "`name` must be `wanted`, not" the type of `value`.
[[noreturn]] void refuse_type(std::string_view name, std::string_view wanted, nb::handle value);

/// While this lives, the object cannot be resized or freed. Made and destroyed under the GIL.
class Buffer {
 public:
  /// `name` and `wanted` word the error, as in `refuse_type`.
  Buffer(nb::handle object, std::string_view name, std::string_view wanted = "a bytes-like object");

  [[nodiscard]] ByteView bytes() const;

 private:
  struct Release {
    void operator()(Py_buffer* view) const;
  };
  std::unique_ptr<Py_buffer, Release> view_;
};

/// A `bytes` of a known size that a job fills in place. Only the sink may run without the GIL.
class BytesInPlace {
 public:
  explicit BytesInPlace(std::size_t size);

  Sink sink();
  /// Throws unless every byte has been written.
  [[nodiscard]] nb::bytes filled() const;

 private:
  nb::bytes bytes_;
  std::span<char> unwritten_;
};

/// A `str` as UTF-8. Lives as long as `text`.
std::string_view utf8(nb::handle text);

nb::bytes to_python(ByteView bytes);

}  // namespace pointmill::python
