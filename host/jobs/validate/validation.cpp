#include "host/jobs/validate/validation.hpp"

#include <utility>
#include <vector>

#include "host/jobs/arguments.hpp"

namespace pointmill::jobs {
namespace {

/// A chunk's bad points are reported just before its records are merged, which then leaves them
/// out.
void convert_valid(Context& context, PointQueue& points, const Sink& sink,
                   const ConvertOptions& options, PointPass pass) {
  std::vector<std::uint64_t> dropped;
  pass.consumes_invalid = true;
  pass.checks.on_invalid = [&](const InvalidPoint& point, const Section& section) {
    dropped.push_back(point.index);
    if (options.checks.on_invalid) options.checks.on_invalid(point, section);
  };
  pass.consume = [&](kernels::Worker& worker, const ValidPoints& chunk) -> scheduler::Merge {
    const PointFormat format = resolve_output(chunk.group, options.output);
    return [&, size = format.stride, first = chunk.first_index,
            records = worker.point_steps(chunk.group).write(chunk.points, format)] {
      dropped.push_back(first + (records.size() / size));
      std::uint64_t from = first;
      for (const std::uint64_t end : std::exchange(dropped, {})) {
        const ByteView kept = ByteView(records).subspan((from - first) * size, (end - from) * size);
        if (!kept.empty()) sink(kept, size);
        from = end + 1;
      }
    };
  };
  run_pass(context, points, pass);
}

}  // namespace

Report validate(Context& context, PointQueue points, const Checks& checks) {
  return run_pass(context, points, {.checks = checks, .is_validation = true}).report;
}

void convert(Context& context, PointQueue points, const Sink& sink, const ConvertOptions& options) {
  require_sink(sink);
  PointPass pass{.checks = options.checks, .membership = options.membership};
  pass.add_cost = [&](Group group, scheduler::ItemCost& cost) {
    const std::size_t record_size = resolve_output(group, options.output).stride;
    cost.resident_bytes += record_size;
    cost.output_bytes += record_size;
  };
  pass.consume = [&](kernels::Worker& worker, const ValidPoints& valid) {
    const PointFormat format = resolve_output(valid.group, options.output);
    return deliver(sink, worker.point_steps(valid.group).write(valid.points, format),
                   format.stride);
  };
  if (options.drop_invalid) return convert_valid(context, points, sink, options, std::move(pass));
  require_all_valid(run_pass(context, points, pass), points);
}

void encode(Context& context, PointQueue points, const Sink& sink, const EncodeOptions& options) {
  require_sink(sink);
  const kernels::Key key = context.keys();
  PointPass pass{.checks = options.checks, .membership = options.membership};
  pass.may_refuse = options.scheme == Scheme::elligator2 || options.scheme == Scheme::ellswift;
  pass.add_cost = [&](Group group, scheduler::ItemCost& cost) {
    const std::size_t size = require_scheme(group, options.scheme);
    cost.nanoseconds += item_nanoseconds.encode * relative_cost(group);
    cost.resident_bytes += 3 * size;
    cost.output_bytes += size;
    cost.host_chunk = std::size_t{1} << 14;
    cost.cuda_chunk = std::size_t{1} << 20;
    cost.cuda_least_chunk = std::size_t{1} << 18;
  };
  pass.consume = [&](kernels::Worker& worker, const ValidPoints& valid) {
    const bool only_x = valid.group == Group::curve25519 && valid.form == Form::compressed;
    kernels::Encoded encoded = worker.hash_steps(valid.group)
                                   .encode(valid.points, {.key = key,
                                                          .first_position = valid.position,
                                                          .scheme = options.scheme,
                                                          .unsigned_points = only_x});
    valid.unrepresented = std::move(encoded.unrepresented);
    return deliver(sink, std::move(encoded.strings), string_size(valid.group, options.scheme));
  };
  require_all_valid(run_pass(context, points, pass), points);
}

}  // namespace pointmill::jobs
