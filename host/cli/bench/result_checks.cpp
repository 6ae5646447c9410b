#include "host/cli/bench/result_checks.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <set>

#include "host/cli/output/text.hpp"
#include "pointmill/error.hpp"

namespace pointmill::cli {
namespace {

void append(Bytes& bytes, ByteView more) { bytes.insert(bytes.end(), more.begin(), more.end()); }

/// A spread of the points, each times 8 and compressed.
Bytes some_times_eight(Group group, const PointFormat& format, ByteView points) {
  const std::size_t size = point_size(group, format);
  Bytes some;
  Bytes eights;
  for (const std::uint64_t index : spread(points.size() / size, 256)) {
    append(some, record(points, size, index));
    eights.resize(eights.size() + scalar_size);
    eights.back() = 8;
  }
  return Engine({.backend = Backend::cpu, .threads = 1})
      .msm(group, some, eights,
           {.format = format,
            .membership = Membership::vouched_unchecked,
            .sums = {.batch = some.size() / size}});
}

Bytes sum_in_two_parts(Engine& engine, Group group, ByteView points, ByteView scalars,
                       const MsmOptions& original) {
  const std::size_t count = scalars.size() / scalar_size;
  MsmOptions options{.format = original.format,
                     .membership = Membership::vouched_unchecked,
                     .sums = {.output = original.format}};
  // Narrower than a planner would choose, yet not much slower.
  options.sums.window_bits = std::clamp(static_cast<unsigned>(std::bit_width(count)) / 2, 3U, 13U);
  if (options.sums.window_bits == original.sums.window_bits) ++options.sums.window_bits;
  options.sums.rows = {{0, count / 3}, {count / 3, count - (count / 3)}};
  const Bytes parts = engine.msm(group, points, scalars, options);

  Bytes ones(2 * scalar_size);
  for (const std::size_t part : {0, 1}) {
    // Curve25519 writes infinity as zeros, which would be read back as its point of order 2.
    const ByteView written = record(parts, parts.size() / 2, part);
    ones[((part + 1) * scalar_size) - 1] = std::ranges::max(written) == 0 ? 0 : 1;
  }
  options.sums = {.output = original.sums.output};
  return Engine({.backend = Backend::scalar}).msm(group, parts, ones, options);
}

/// `again(engine, index)` makes the point of that index.
template <class Again>
void check_sample(std::string_view operation, Group group, const PointFormat& format,
                  std::size_t count, ByteView points, const Again& again) {
  const std::size_t size = point_size(group, format);
  require_result(points.size() == count * size, operation, "there is not one point for each item");
  Engine scalar({.backend = Backend::scalar});
  for (const std::uint64_t index : spread(count, 32)) {
    const Bytes expected = again(scalar, index);
    require_result(std::ranges::equal(expected, record(points, size, index)), operation,
                   "a point differs from the scalar back end's");
    require_result(scalar.validate(group, expected, {.format = format}).valid(), operation,
                   "a point is invalid");
  }
}

}  // namespace

void require_result(bool right, std::string_view operation, std::string_view problem) {
  if (!right) throw Error(ErrorKind::device, concat(operation, " gave a wrong result: ", problem));
}

void check_hashes(Group group, const Messages& messages, const HashOptions& options,
                  ByteView points) {
  check_sample("hash", group, options.output, messages.views().size(), points,
               [&](Engine& engine, std::size_t index) {
                 return engine.hash(group, messages.views().subspan(index, 1), options);
               });
}

void check_images(Group group, ByteView elements, const MapOptions& options, ByteView points) {
  const std::size_t size = info(group).degree * info(group).element_size;
  check_sample("map", group, options.output, elements.size() / size, points,
               [&](Engine& engine, std::size_t index) {
                 return engine.map(group, record(elements, size, index), options);
               });
}

void check_round_trip(Group group, const PointFormat& format, ByteView points, ByteView decoded) {
  const bool same =
      group == Group::curve25519 && points.size() == decoded.size()
          ? some_times_eight(group, format, points) == some_times_eight(group, format, decoded)
          : std::ranges::equal(points, decoded);
  require_result(same, "encode or decode", "the points did not come back");
}

PublicKeys::PublicKeys(const KeyLayout& layout, ByteView records) {
  for (std::size_t i = 0; i < records.size() / layout.record_size(); ++i) {
    const ByteView pair = record(records, layout.record_size(), i);
    append(points, pair.subspan(layout.secret_size, layout.public_key_size));
    append(strings, pair.last(layout.string_size));
  }
}

void check_keys(Engine& engine, Group group, Scheme scheme, std::size_t count,
                const PublicKeys& keys) {
  const Report report = engine.validate(group, keys.points, {.checks = {.reject_infinity = true}});
  require_result(report.valid() && report.count == count, "keygen", "a key is invalid or missing");
  std::set<Bytes> distinct;
  for (std::size_t i = 0; i < count; ++i) {
    const ByteView key = record(keys.points, point_size(group), i);
    distinct.emplace(key.begin(), key.end());
  }
  require_result(distinct.size() == count, "keygen", "two keys are equal");
  check_round_trip(group, {}, keys.points, engine.decode(group, keys.strings, {.scheme = scheme}));
}

Checks strong_enough(Checks checks) {
  checks.soundness_bits = std::max(checks.soundness_bits, 64U);
  return checks;
}

void check_report(const Report& report, std::uint64_t count,
                  const std::vector<std::uint64_t>& planted) {
  require_result(report.count == count, "validate", "it miscounted the points");
  require_result(std::ranges::equal(report.invalid, planted, {}, &InvalidPoint::index), "validate",
                 "the bad points that it lists are not those planted");
}

void check_sums(Engine& engine, Group group, ByteView points, ByteView scalars,
                const MsmOptions& options, ByteView sums) {
  const std::size_t size = point_size(group, options.sums.output);
  const std::uint64_t rows = options.sums.batch;
  require_result(sums.size() == rows * size, "msm", "there is not one sum for each row");
  for (const std::uint64_t row : spread(rows, 2)) {
    const Bytes expected = sum_in_two_parts(engine, group, points,
                                            record(scalars, scalars.size() / rows, row), options);
    require_result(std::ranges::equal(expected, record(sums, size, row)), "msm",
                   "a sum differs from that of its parts");
  }
}

bool is_simulated(std::string_view backend) {
  return backend == to_string(Backend::cuda) && std::getenv("GPUSIM_CACHE") != nullptr;
}

}  // namespace pointmill::cli
