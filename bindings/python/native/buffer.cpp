#include "buffer.hpp"

#include <cstring>
#include <stdexcept>

namespace pointmill::python {

void refuse_type(std::string_view name, std::string_view wanted, nb::handle value) {
  const std::string message = std::string(name) + " must be " + std::string(wanted) + ", not " +
                              Py_TYPE(value.ptr())->tp_name;
  throw nb::type_error(message.c_str());
}

Buffer::Buffer(nb::handle object, std::string_view name, std::string_view wanted) {
  if (PyObject_CheckBuffer(object.ptr()) == 0) refuse_type(name, wanted, object);
  auto view = std::make_unique<Py_buffer>();
  if (PyObject_GetBuffer(object.ptr(), view.get(), PyBUF_FULL_RO) != 0) throw nb::python_error();
  view_.reset(view.release());

  if (view_->format != nullptr && std::string_view(view_->format) == "O") {
    throw nb::type_error((std::string(name) + " must hold bytes, not Python objects").c_str());
  }
  if (PyBuffer_IsContiguous(view_.get(), 'C') == 0) {
    throw nb::value_error(
        (std::string(name) + " must be C-contiguous; numpy.ascontiguousarray makes such a copy")
            .c_str());
  }
}

ByteView Buffer::bytes() const {
  return {static_cast<const std::uint8_t*>(view_->buf), static_cast<std::size_t>(view_->len)};
}

void Buffer::Release::operator()(Py_buffer* view) const {
  const std::unique_ptr<Py_buffer> owned(view);
  PyBuffer_Release(view);
}

BytesInPlace::BytesInPlace(std::size_t size)
    : bytes_(
          nb::steal<nb::bytes>(PyBytes_FromStringAndSize(nullptr, static_cast<Py_ssize_t>(size)))) {
  if (!bytes_.is_valid()) throw nb::python_error();
  unwritten_ = {PyBytes_AsString(bytes_.ptr()), size};
}

Sink BytesInPlace::sink() {
  return [this](ByteView records, std::size_t) {
    if (records.size() > unwritten_.size()) throw std::logic_error("a result is too long");
    // This module is optimised for size, where g++ 12's ranges::copy moves a byte at a time.
    if (!records.empty()) std::memcpy(unwritten_.data(), records.data(), records.size());
    unwritten_ = unwritten_.subspan(records.size());
  };
}

nb::bytes BytesInPlace::filled() const {
  if (!unwritten_.empty()) throw std::logic_error("a result is too short");
  return bytes_;
}

std::string_view utf8(nb::handle text) {
  Py_ssize_t size = 0;
  const char* data = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
  if (data == nullptr) throw nb::python_error();
  return {data, static_cast<std::size_t>(size)};
}

nb::bytes to_python(ByteView bytes) { return nb::bytes(bytes.data(), bytes.size()); }

}  // namespace pointmill::python
