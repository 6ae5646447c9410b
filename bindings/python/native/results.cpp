#include "results.hpp"

#include <vector>

#include "pointmill/error.hpp"
#include "pointmill/system.hpp"
#include "watcher.hpp"

namespace pointmill::python {
namespace {

nb::object str_or_none(const std::string& text) {
  if (text.empty()) return nb::none();
  return to_str(text);
}

template <class Enum>
nb::tuple names_of(std::span<const Enum> values) {
  nb::list names;
  for (const Enum value : values) names.append(to_str(to_string(value)));
  return nb::tuple(names);
}

nb::object describe(const GroupInfo& group) {
  constexpr int hex = 16;
  nb::object order = nb::none();
  if (group.has_msm) order = nb::module_::import_("builtins").attr("int")(to_str(group.order), hex);
  return result_class("GroupInfo")(
      to_str(group.name), order, point_size(group.group),
      point_size(group.group, {.form = Form::uncompressed}),
      to_str(to_string(group.default_encoding)), names_of(group.encodings), names_of(group.maps),
      names_of(group.schemes), names_of(group.key_schemes), group.has_msm, group.is_broken);
}

nb::object exception_class(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::usage:
    case ErrorKind::input:
      return nb::borrow(PyExc_ValueError);
    case ErrorKind::device:
      return result_class("DeviceError");
    case ErrorKind::memory:
      return nb::borrow(PyExc_MemoryError);
    case ErrorKind::system:
      return nb::borrow(PyExc_OSError);
    default:
      return nb::borrow(PyExc_RuntimeError);
  }
}

void set_error(const nb::object& exception) {
  PyErr_SetObject(exception.type().ptr(), exception.ptr());
}

}  // namespace

nb::object result_class(const char* name) {
  return nb::module_::import_("pointmill._results").attr(name);
}

nb::str to_str(std::string_view text) {
  // A message may quote a file's name, which need not be UTF-8.
  PyObject* decoded =
      PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "backslashreplace");
  if (decoded == nullptr) throw nb::python_error();
  return nb::steal<nb::str>(decoded);
}

nb::object to_python(const Report& report) {
  const nb::object section_class = result_class("SectionReport");
  nb::list sections;
  std::vector<nb::object> names;
  for (const SectionReport& each : report.sections) {
    sections.append(section_class(names.emplace_back(str_or_none(each.section.name)),
                                  to_str(to_string(each.section.group)), each.count,
                                  each.invalid_count, each.infinity_count));
  }
  const nb::object point_class = result_class("InvalidPoint");
  nb::list invalid;
  for (const InvalidPoint& point : report.invalid) {
    invalid.append(point_class(point.index, to_str(to_string(point.reason)),
                               names.at(point.section),
                               point.line == 0 ? nb::none() : nb::cast(point.line)));
  }
  return result_class("Report")(sections, invalid, report.soundness_bits, to_str(report.backend),
                                to_str(to_string(report.method)), report.error_log2);
}

nb::object describe_system() {
  SystemInfo system;
  without_gil([&] { system = system_info(); });
  nb::list devices;
  for (const DeviceInfo& device : system.devices) {
    devices.append(result_class("DeviceInfo")(device.ordinal, to_str(device.name),
                                              device.compute_capability, device.memory_bytes));
  }
  nb::dict built;
  for (const GroupInfo& group : groups()) {
    if (group.built) built[to_str(group.name)] = describe(group);
  }
  return result_class("Info")(to_str(version()), to_str(system.cpu_backend), system.cores,
                              system.cuda_built, devices, str_or_none(system.cuda_problem), built);
}

void translate_error(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const InvalidPoints& error) {
    set_error(result_class("InvalidPoints")(to_str(error.what()), to_python(error.report())));
  } catch (const Error& error) {
    set_error(exception_class(error.kind())(to_str(error.what())));
  }
}

}  // namespace pointmill::python
