#include "host/c_api/options.hpp"

#include <chrono>
#include <functional>
#include <type_traits>

#include "host/c_api/boundary.hpp"
#include "host/c_api/constants.hpp"
#include "host/c_api/results.hpp"

namespace pointmill::c_api {
namespace {

// Padding would not be zero in an old caller's struct, where a later release might put a member.
static_assert(std::has_unique_object_representations_v<pointmill_engine_options>);
static_assert(std::has_unique_object_representations_v<pointmill_options>);
static_assert(std::has_unique_object_representations_v<pointmill_file_options>);
static_assert(std::has_unique_object_representations_v<pointmill_queue_options>);

template <class Setting, class Value>
void set_unless_zero(Setting& setting, Value value) {
  if (value != 0) setting = value;
}

std::int64_t nanoseconds(TraceEvent::Clock::time_point time) {
  return std::chrono::nanoseconds(time.time_since_epoch()).count();
}

void pass_trace(const pointmill_engine_options& given, const TraceEvent& event) {
  const std::string name(event.name);
  const pointmill_trace_event passed{.activity = c_string(to_string(event.activity)),
                                     .name = name.c_str(),
                                     .start_ns = nanoseconds(event.start),
                                     .end_ns = nanoseconds(event.end),
                                     .size = event.size,
                                     .device = event.device};
  given.on_trace(given.user_data, &passed);
}

}  // namespace

EngineOptions engine_options(const pointmill_engine_options* options) {
  const auto given = options_of(options, "pointmill_engine_options");
  const auto devices = array_of(given.devices, given.device_count, "devices");
  EngineOptions result{.backend = enumerator(given.backend, Backend::avx2, "backend"),
                       .threads = given.threads,
                       .devices = {devices.begin(), devices.end()},
                       .memory_limit = given.memory_limit};
  if (given.on_warning != nullptr) {
    result.on_warning = [given](const std::string& message) {
      given.on_warning(given.user_data, message.c_str());
    };
  }
  if (given.on_trace != nullptr) {
    result.on_trace = [given](const TraceEvent& event) { pass_trace(given, event); };
  }
  return result;
}

QueueOptions queue_options(const pointmill_queue_options* options) {
  const auto given = options_of(options, "pointmill_queue_options");
  QueueOptions result;
  set_unless_zero(result.max_jobs, given.max_jobs);
  set_unless_zero(result.max_bytes, given.max_bytes);
  set_unless_zero(result.max_running, given.max_running);
  set_unless_zero(result.short_items, given.short_items);
  set_unless_zero(result.coalesce_items, given.coalesce_items);
  if (given.coalesce_items == 1) result.coalesce_items = 0;
  if (given.refuse_when_full != 0) result.when_full = WhenFull::refuse;
  if (given.coalesce_delay_ns != 0) {
    result.coalesce_delay =
        std::chrono::duration_cast<std::chrono::microseconds>(duration_of(given.coalesce_delay_ns));
  }
  return result;
}

PointFileOptions point_file_options(const pointmill_file_options* options) {
  const auto given = options_of(options, "pointmill_file_options");
  PointFileOptions result{.encoding = encoding_of(given.encoding),
                          .uncompressed = given.uncompressed != 0,
                          .format = enumerator(given.format, FileFormat::arkworks_vec, "format")};
  if (given.group != nullptr) result.group = parse_group(given.group);
  if (given.section != nullptr) result.section = given.section;
  if (given.has_range_end != 0) {
    result.range = Range{given.range_begin, given.range_end};
  } else if (given.range_begin != 0) {
    result.range = Range{given.range_begin};
  }
  return result;
}

CallOptions::CallOptions(const pointmill_options* options)
    : given_(options_of(options, "pointmill_options")) {}

Checks CallOptions::checks() const {
  Checks checks{.method = enumerator(given_.method, Method::exact, "method"),
                .reject_infinity = given_.reject_infinity != 0};
  set_unless_zero(checks.soundness_bits, given_.soundness_bits);
  if (given_.on_invalid != nullptr) {
    checks.on_invalid = [callback = given_.on_invalid, user_data = given_.user_data](
                            const InvalidPoint& point, const Section& section) {
      const pointmill_invalid_point passed = c_point(point);
      callback(user_data, &passed, section.name.c_str());
    };
  }
  return checks;
}

Membership CallOptions::membership() const {
  return given_.vouched_unchecked != 0 ? Membership::vouched_unchecked : Membership::tested;
}

PointFormat CallOptions::output() const { return format_of(given_.output); }

ValidateOptions CallOptions::validate() const {
  return {.format = format_of(given_.input), .checks = checks()};
}

ConvertOptions CallOptions::convert() const {
  return {.format = format_of(given_.input),
          .output = output(),
          .checks = checks(),
          .membership = membership()};
}

HashOptions CallOptions::hash(std::string_view dst) const {
  return {
      .dst = std::string(dst),
      .construction = enumerator(given_.construction, Construction::one_time_pad, "construction"),
      .output = output(),
      .map = map().map};
}

MapOptions CallOptions::map() const {
  return {.output = output(), .map = enumerator(given_.map, Map::map3group, "map")};
}

EncodeOptions CallOptions::encode() const {
  return {.format = format_of(given_.input),
          .checks = checks(),
          .membership = membership(),
          .scheme = scheme_of(given_.scheme).value_or(Scheme::squared)};
}

DecodeOptions CallOptions::decode() const {
  return {.output = output(), .scheme = scheme_of(given_.scheme).value_or(Scheme::squared)};
}

KeygenOptions CallOptions::keygen() const { return {.scheme = scheme_of(given_.scheme)}; }

SumOptions CallOptions::sums() const {
  const ScalarFormat format{
      .encoding = enumerator(given_.scalar_encoding, ScalarEncoding::montgomery, "scalar_encoding"),
      .stride = given_.scalar_stride};
  SumOptions sums{.scalars = {.format = format,
                              .strict = given_.strict_scalars != 0,
                              .bit_reverse = given_.bit_reverse != 0},
                  .output = output(),
                  .window_bits = given_.window_bits};
  set_unless_zero(sums.batch, given_.batch);
  for (const auto& [first_point, count] : array_of(given_.rows, given_.row_count, "rows")) {
    sums.rows.push_back({first_point, count});
  }
  return sums;
}

MsmOptions CallOptions::msm() const {
  return {.format = format_of(given_.input),
          .checks = checks(),
          .membership = membership(),
          .sums = sums()};
}

PrepareOptions CallOptions::prepare() const {
  return {.format = format_of(given_.input),
          .checks = checks(),
          .membership = membership(),
          .precompute_bytes = given_.precompute_bytes};
}

Watch CallOptions::watch() const {
  Watch watch;
  if (given_.on_progress != nullptr) {
    watch.on_progress = std::bind_front(given_.on_progress, given_.user_data);
  }
  if (given_.should_stop != nullptr) {
    watch.should_stop = std::bind_front(given_.should_stop, given_.user_data);
  }
  return watch;
}

}  // namespace pointmill::c_api
