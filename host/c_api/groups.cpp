// The C API's descriptions of groups, constants and the machine.
#include <algorithm>
#include <deque>
#include <memory>

#include "host/c_api/boundary.hpp"
#include "host/c_api/constants.hpp"
#include "pointmill/report.hpp"
#include "pointmill/system.hpp"
#include "pointmill/ternary.hpp"

using namespace pointmill;
using namespace pointmill::c_api;

namespace {

class GroupTable {
 public:
  GroupTable() {
    for (const GroupInfo& group : groups()) {
      rows_.push_back({.name = c_string(group.name),
                       .curve = c_string(group.curve),
                       .field_prime = c_string(group.field_prime),
                       .order = c_string(group.order),
                       .element_size = group.element_size,
                       .degree = group.degree,
                       .default_encoding = constant_of(group.default_encoding),
                       .encodings = keep(group.encodings),
                       .encoding_count = group.encodings.size(),
                       .maps = keep(group.maps),
                       .map_count = group.maps.size(),
                       .schemes = keep(group.schemes),
                       .scheme_count = group.schemes.size(),
                       .key_schemes = keep(group.key_schemes),
                       .key_scheme_count = group.key_schemes.size(),
                       .has_msm = group.has_msm,
                       .has_tate = group.has_tate,
                       .is_broken = group.is_broken,
                       .built = group.built,
                       .has_pairing = group.has_pairing,
                       .has_ntt = group.has_ntt});
    }
  }

  const pointmill_group_info& operator[](Group group) const { return rows_[constant_of(group)]; }

 private:
  template <class Enum>
  const std::uint32_t* keep(std::span<const Enum> values) {
    std::vector<std::uint32_t>& list = lists_.emplace_back();
    for (const Enum value : values) list.push_back(constant_of(value));
    return list.data();
  }

  std::deque<std::vector<std::uint32_t>> lists_;
  std::vector<pointmill_group_info> rows_;
};

/// A description with what its pointers refer to.
struct OwnedSystem : pointmill_system {
  SystemInfo found;
  std::vector<pointmill_device> device_list;
};

template <class Enum>
const char* name_of_constant(std::uint32_t value) {
  // A larger value would wrap around to an enumerator.
  return c_string(to_string(static_cast<Enum>(std::min<std::uint32_t>(value, UINT8_MAX))));
}

}  // namespace

const char* pointmill_version() { return c_string(version()); }
const char* pointmill_reason_name(uint32_t reason) { return name_of_constant<Reason>(reason); }
const char* pointmill_check_name(uint32_t check) { return name_of_constant<Check>(check); }
const char* pointmill_method_name(uint32_t method) { return name_of_constant<Method>(method); }
const char* pointmill_verdict_name(uint32_t verdict) {
  return name_of_constant<ternary::Verdict>(verdict);
}

size_t pointmill_group_count() { return groups().size(); }

const char* pointmill_group_name(size_t index) {
  return index < groups().size() ? c_string(groups()[index].name) : nullptr;
}

pointmill_status pointmill_group_describe(const char* group, const pointmill_group_info** info,
                                          pointmill_error** error) {
  return producing(info, error, [&] {
    static const GroupTable table;
    return &table[group_named(group)];
  });
}

pointmill_status pointmill_point_size(const char* group, const pointmill_point_format* format,
                                      size_t* size, pointmill_error** error) {
  return producing(size, error, [&] {
    return point_size(group_named(group), format != nullptr ? format_of(*format) : PointFormat{});
  });
}

pointmill_status pointmill_string_size(const char* group, uint32_t scheme, size_t* size,
                                       pointmill_error** error) {
  return producing(size, error, [&] {
    return string_size(group_named(group), scheme_of(scheme).value_or(Scheme::squared));
  });
}

pointmill_status pointmill_key_layout(const char* group, uint32_t scheme,
                                      pointmill_key_sizes* sizes, pointmill_error** error) {
  return producing(sizes, error, [&] {
    const KeyLayout layout = key_layout(group_named(group), scheme_of(scheme));
    return pointmill_key_sizes{layout.secret_size, layout.public_key_size, layout.string_size};
  });
}

pointmill_status pointmill_system_describe(pointmill_system** system, pointmill_error** error) {
  return producing(system, error, [] {
    auto owned = std::make_unique<OwnedSystem>();
    const SystemInfo& found = owned->found = system_info();
    for (const DeviceInfo& device : found.devices) {
      owned->device_list.push_back({.name = device.name.c_str(),
                                    .memory_bytes = device.memory_bytes,
                                    .ordinal = device.ordinal,
                                    .compute_capability = device.compute_capability});
    }
    static_cast<pointmill_system&>(*owned) = {.cpu_backend = found.cpu_backend.c_str(),
                                              .devices = owned->device_list.data(),
                                              .device_count = owned->device_list.size(),
                                              .cuda_problem = found.cuda_problem.c_str(),
                                              .cores = found.cores,
                                              .cuda_built = found.cuda_built};
    return owned.release();
  });
}

void pointmill_system_free(pointmill_system* system) { delete static_cast<OwnedSystem*>(system); }
