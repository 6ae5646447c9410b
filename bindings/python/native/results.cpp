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
      names_of(group.schemes), names_of(group.key_schemes), group.has_msm, group.is_broken,
      group.has_pairing, group.has_ntt);
}

nb::object exception_class(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::usage:
    case ErrorKind::input:
      return nb::borrow(PyExc_ValueError);
    case ErrorKind::invalid_witness:
      return result_class("InvalidWitness");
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

template <class Item, class Convert>
nb::list list_of(const std::vector<Item>& items, const Convert& convert) {
  nb::list all;
  for (const Item& item : items) all.append(convert(item));
  return all;
}

nb::str name_of_check(Check check) { return to_str(to_string(check)); }

nb::object describe_problem(const Problem& problem) {
  return result_class("Problem")(name_of_check(problem.check), to_str(problem.message),
                                 str_or_none(problem.section),
                                 problem.index ? nb::cast(*problem.index) : nb::none());
}

nb::object describe_contribution(const Contribution& each) {
  return result_class("Contribution")(to_str(each.name), to_str(each.hash), each.beacon);
}

nb::object describe_deposit(const Deposit& deposit) {
  return result_class("Deposit")(to_str(deposit.public_key), to_str(deposit.network),
                                 deposit.amount_gwei, str_or_none(deposit.withdrawal_address));
}

nb::object make_point(const nb::object& point_class, const InvalidPoint& point,
                      const nb::object& section) {
  return point_class(point.index, to_str(to_string(point.reason)), section,
                     point.line == 0 ? nb::none() : nb::cast(point.line));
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

nb::object to_python(const InvalidPoint& point, const std::string& section) {
  return make_point(result_class("InvalidPoint"), point, str_or_none(section));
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
  const nb::list invalid = list_of(report.invalid, [&](const InvalidPoint& point) {
    return make_point(point_class, point, names.at(point.section));
  });
  return result_class("Report")(
      sections, invalid, report.soundness_bits, to_str(report.backend),
      to_str(to_string(report.method)), report.error_log2, report.count,
      list_of(report.checks, name_of_check), list_of(report.not_checked, name_of_check),
      list_of(report.problems, describe_problem), list_of(report.notes, to_str),
      list_of(report.contributions, describe_contribution),
      list_of(report.deposits, describe_deposit));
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
