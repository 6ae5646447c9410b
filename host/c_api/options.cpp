#include "host/c_api/options.hpp"

#include <chrono>
#include <functional>
#include <type_traits>

#include "host/c_api/boundary.hpp"
#include "host/c_api/constants.hpp"
#include "host/c_api/results.hpp"
#include "pointmill/suites.hpp"

namespace pointmill::c_api {
namespace {

// Padding would not be zero in an old caller's struct, where a later release might put a member.
static_assert(std::has_unique_object_representations_v<pointmill_engine_options>);
static_assert(std::has_unique_object_representations_v<pointmill_options>);
static_assert(std::has_unique_object_representations_v<pointmill_file_options>);
static_assert(std::has_unique_object_representations_v<pointmill_queue_options>);
static_assert(std::has_unique_object_representations_v<pointmill_ntt_options>);
static_assert(std::has_unique_object_representations_v<pointmill_proof_options>);

std::string text_or_empty(const char* text) { return text != nullptr ? text : ""; }

Bytes scalar_or_empty(const std::uint8_t* scalar) {
  return scalar != nullptr ? Bytes(scalar, scalar + scalar_size) : Bytes();
}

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
                          .format = enumerator(given.format, FileFormat::arkworks_vec, "format"),
                          .section = text_or_empty(given.section),
                          .allow_infinity = given.allow_infinity != 0,
                          .column = text_or_empty(given.column)};
  if (given.group != nullptr) result.group = parse_group(given.group);
  if (given.format_name != nullptr) result.format = parse_file_format(given.format_name);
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
                .reject_infinity = given_.reject_infinity != 0,
                .reject_duplicates = given_.reject_duplicates != 0};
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

ValidateOptions CallOptions::validate(const pointmill_file_options* file) const {
  const auto given = options_of(file, "pointmill_file_options");
  StructureOptions structure{.points_only = given.points_only != 0,
                             .circuit = text_or_empty(given.circuit),
                             .setup = text_or_empty(given.setup),
                             .tau_g2 = text_or_empty(given.tau_g2)};
  set_unless_zero(structure.beacon_limit, given.beacon_limit);
  return {.format = format_of(given_.input), .checks = checks(), .structure = structure};
}

ConvertOptions CallOptions::convert() const {
  return {.format = format_of(given_.input),
          .output = output(),
          .checks = checks(),
          .membership = membership(),
          .drop_invalid = given_.drop_invalid != 0};
}

HashCall CallOptions::hash(const char* group, std::string_view dst) const {
  const Suite suite =
      choose_suite(dst, group != nullptr ? std::optional(parse_group(group)) : std::nullopt,
                   construction_of(given_.construction), map().map);
  return {suite.group,
          {.dst = std::string(dst),
           .construction = suite.construction,
           .output = output(),
           .map = suite.map}};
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

DecodeOptions CallOptions::decode(Group group, std::size_t strings_size) const {
  return {.output = output(),
          .scheme = choose_scheme(group, strings_size, scheme_of(given_.scheme))};
}

KeygenOptions CallOptions::keygen() const { return {.scheme = scheme_of(given_.scheme)}; }

ScalarOptions CallOptions::scalars() const {
  return {.format = {.encoding = enumerator(given_.scalar_encoding, ScalarEncoding::montgomery,
                                            "scalar_encoding"),
                     .stride = given_.scalar_stride},
          .strict = given_.strict_scalars != 0,
          .bit_reverse = given_.bit_reverse != 0};
}

ScalarEncoding CallOptions::packed_scalars() const {
  const ScalarOptions chosen = scalars();
  if (chosen.bit_reverse || (chosen.format.stride != 0 && chosen.format.stride != scalar_size)) {
    throw Error(ErrorKind::usage, "scalar_stride and bit_reverse are for MSMs only");
  }
  return chosen.format.encoding;
}

SumOptions CallOptions::sums() const {
  SumOptions sums{.scalars = scalars(), .output = output(), .window_bits = given_.window_bits};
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

PairingOptions CallOptions::pairing() const {
  return {.g1_format = format_of(given_.input),
          .g2_format = format_of(given_.g2_input),
          .checks = checks(),
          .membership = membership()};
}

SignatureOptions CallOptions::signatures(const void* dst, std::size_t dst_size) const {
  SignatureOptions result{.key_format = format_of(given_.input),
                          .signature_format = format_of(given_.g2_input),
                          .checks = checks()};
  if (dst != nullptr || dst_size != 0) result.dst = text_of(dst, dst_size, "dst");
  return result;
}

NttOptions CallOptions::ntt(const pointmill_ntt_options* options) const {
  const auto given = options_of(options, "pointmill_ntt_options");
  NttOptions result{.inverse = given.inverse != 0,
                    .coset = scalar_or_empty(given.coset),
                    .generator = given.generator,
                    .root = scalar_or_empty(given.root),
                    .encoding = packed_scalars(),
                    .strict = scalars().strict};
  set_unless_zero(result.batch, given_.batch);
  return result;
}

ProofOptions CallOptions::proofs(const pointmill_proof_options* options) const {
  return {
      .allow_insecure_key = options_of(options, "pointmill_proof_options").allow_insecure_key != 0,
      .soundness_bits = checks().soundness_bits};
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
