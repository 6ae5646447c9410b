#include "host/jobs/hash/keygen.hpp"

#include <algorithm>

#include "host/jobs/arguments.hpp"
#include "pointmill/error.hpp"
#include "pointmill/secrets.hpp"

namespace pointmill::jobs {
namespace {

static_assert(kernels::secret_key_size == scalar_size, "as `key_layout` has it");

/// Every secret of the job follows from its key.
struct SecretRequest : kernels::EncodeRequest {
  ~SecretRequest() { wipe(key.data(), sizeof key); }
};

SecretBytes make_records(kernels::Worker& worker, Group group, const KeyLayout& layout,
                         const SecretRequest& request, std::size_t count) {
  SecretBytes secrets(count * layout.secret_size);
  const kernels::KeyPairs pairs = worker.hash_steps(group).keygen(secrets, request);
  const Bytes public_keys = worker.point_steps(group).write(pairs.public_keys, resolve(group, {}));

  SecretBytes records(count * layout.record_size());
  auto out = records.begin();
  for (std::size_t i = 0; i < count; ++i) {
    out = std::copy_n(&secrets[i * layout.secret_size], layout.secret_size, out);
    out = std::copy_n(&public_keys[i * layout.public_key_size], layout.public_key_size, out);
    out = std::copy_n(&pairs.strings[i * layout.string_size], layout.string_size, out);
  }
  return records;
}

}  // namespace

void keygen(Context& context, Group group, std::uint64_t count, const Sink& sink,
            const KeygenOptions& options) {
  const KeyLayout layout = key_layout(group, options.scheme);
  if (layout.scheme == Scheme::ellswift && !options.scheme) {
    throw Error(ErrorKind::usage,
                "raw strings do not show their scheme, and decode's default is another; give "
                "--scheme ellswift to both");
  }
  require_built(group);
  require_sink(sink);
  const std::size_t size = layout.record_size();
  const scheduler::ItemCost cost{.nanoseconds = item_nanoseconds.keygen * relative_cost(group),
                                 .resident_bytes = (3 * size) + (4 * transfer_format(group).stride),
                                 .output_bytes = 2 * size,
                                 .host_chunk = std::size_t{1} << 12,
                                 .cuda_chunk = std::size_t{1} << 20,
                                 .cuda_least_chunk = std::size_t{1} << 18};
  const scheduler::JobPlan job_plan =
      context.plan({count}, cost,
                   context.scheduler->choose_for_secrets({count}, kernels::least_points_of(group)));

  const SecretRequest whole{{.key = context.keys(), .scheme = layout.scheme}};
  run_ranges(context, job_plan, cost, count,
             [&](kernels::Worker& worker, std::uint64_t first, std::size_t items) {
               SecretRequest request = whole;
               request.first_position = first;
               return [&sink, size, records = make_records(worker, group, layout, request, items)] {
                 sink(records, size);
               };
             });
}

}  // namespace pointmill::jobs
