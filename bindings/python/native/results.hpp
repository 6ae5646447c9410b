// Reports and errors, as the classes of pointmill/_results.py.
#pragma once

#include <exception>

#include "buffer.hpp"
#include "pointmill/report.hpp"

namespace pointmill::python {

/// The class of that name.
nb::object result_class(const char* name);

nb::str to_str(std::string_view text);
nb::object to_python(const InvalidPoint& point, const std::string& section);
nb::object to_python(const Report& report);

/// What this machine and this build offer.
nb::object describe_system();

/// Sets Python's error for one of the library's, and throws any other on.
void translate_error(const std::exception_ptr& thrown, void* payload);

}  // namespace pointmill::python
