#include "host/jobs/prove/proving_key.hpp"

#include <algorithm>
#include <future>
#include <utility>

#include "host/formats/wording.hpp"
#include "host/jobs/arguments.hpp"
#include "host/jobs/msm/msm.hpp"
#include "host/jobs/msm/resident_msm.hpp"
#include "host/types/bytes.hpp"

namespace pointmill::detail {

ProvingKey::ProvingKey(jobs::Context& context, const std::string& path, Checks checks)
    : scheduler_(context.scheduler),
      file_(formats::open_file(path)),
      sizes_(formats::Groth16Key(file_->stream()).sizes()),
      checks_(std::move(checks)) {
  jobs::require_valid(checks_);
  jobs::require_built(sizes_.g1);
  jobs::require_built(sizes_.g2);
  const unsigned most = kernels::Fr::two_adicity(sizes_.g1) - 1;
  if (sizes_.domain > std::uint64_t{1} << most) {
    file_->stream().fail(formats::concat("its domain has ", sizes_.domain,
                                         " points, and proofs on this curve allow 2^", most));
  }
  // Five queries share the chance of a miss.
  checks_.soundness_bits = std::min(checks_.soundness_bits + 3, max_soundness_bits);

  header_g1_ = read_small_section(context, {"header_g1", sizes_.g1, 0, 3});
  const Bytes header_g2 = read_small_section(context, {"header_g2", sizes_.g2, 0, 3});
  const auto third = [](ByteView three, std::size_t i) {
    const ByteView point = three.subspan(i * three.size() / 3, three.size() / 3);
    return Bytes(point.begin(), point.end());
  };
  verifying_key_ = {sizes_.g1,
                    third(header_g1_, 0),
                    third(header_g2, 0),
                    third(header_g2, 1),
                    third(header_g2, 2),
                    read_small_section(context, {"IC", sizes_.g1, 0, sizes_.public_inputs + 1})};

  devices_ =
      scheduler_->choose({(6 * sizes_.variables) + sizes_.domain},
                         kernels::item_nanoseconds.msm_scalar * kernels::relative_cost(sizes_.g1));
  if (plan_memory(context)) load(context);
  file_->require_unchanged();
}

formats::Slice ProvingKey::slice(Query query) const {
  const std::array<formats::Slice, queries.size()> slices{
      {{"B2", sizes_.g2, 0, sizes_.variables},
       {"A", sizes_.g1, 0, sizes_.variables},
       {"B1", sizes_.g1, 0, sizes_.variables},
       {"C", sizes_.g1, 0, sizes_.variables - sizes_.public_inputs - 1},
       {"H", sizes_.g1, 0, sizes_.domain}}};
  return slices[query];
}

void ProvingKey::for_each_block(scheduler::ResidentJob& job,
                                const std::function<void(const jobs::ResidentBlock&)>& use) const {
  if (!is_resident()) {
    jobs::read_matrices(file_->stream(), block_entries_, [&](const jobs::MatrixBlock& block) {
      use(jobs::upload(job.worker(), sizes_.g1, block));
    });
    return;
  }
  const auto upload_all = [&] {
    std::vector<jobs::ResidentBlock> all;
    all.reserve(blocks_.size());
    for (const auto& block : blocks_) all.push_back(jobs::upload(job.worker(), sizes_.g1, block));
    return all;
  };
  std::ranges::for_each(resident_blocks_.on(job, upload_all), use);
}

jobs::ResidentSum ProvingKey::sum(scheduler::ResidentJob& job, Query query,
                                  const kernels::Scalars& scalars) const {
  const kernels::BaseTable table =
      scalars.size() == 0 ? kernels::BaseTable{} : jobs::table_on(job, bases_[query]);
  return {slice(query).group, table, 0, kernels::view_of(scalars)};
}

Bytes ProvingKey::streamed_sum(jobs::Context& context, Query query, ByteView scalars) const {
  const auto points = file_->reread(slice(query));
  const MsmOptions options{
      .checks = checks_,
      .sums = {.scalars = {.format = {ScalarEncoding::little_endian}}, .output = proof_format}};
  Bytes record = jobs::msm(context, jobs::queue_points(context, *points, jobs::Sections::one),
                           {scalars, options.sums.scalars}, options);
  points->require_unchanged();
  return record;
}

Bytes ProvingKey::read_small_section(jobs::Context& context, const formats::Slice& part) const {
  const auto points = file_->reread(part);
  jobs::PointQueue queue = jobs::queue_points(context, *points, jobs::Sections::one);
  Bytes records;
  jobs::PointPass pass{.checks = checks_, .reports_progress = false};
  pass.checks.method = Method::exact;
  pass.consume = [&](kernels::Worker& worker, const jobs::ValidPoints& valid) -> scheduler::Merge {
    return [&, written = worker.point_steps(part.group)
                             .write(valid.points, resolve(part.group, proof_format))] {
      append(records, written);
    };
  };
  jobs::require_all_valid(jobs::run_pass(context, queue, pass), queue);
  return records;
}

bool ProvingKey::plan_memory(const jobs::Context& context) {
  constexpr std::uint64_t mebibyte = 1 << 20;
  const std::uint64_t limit = scheduler_->memory_limit();
  const std::uint64_t key = file_->stream().size().value_or(0);
  // The wires, and four vectors for the quotient. The MSMs reuse the room of three.
  const std::uint64_t vectors = (sizes_.variables + (4 * sizes_.domain)) * scalar_size;
  const std::uint64_t reused = 3 * sizes_.domain * scalar_size;
  scratch_bytes_ =
      devices_.front()->is_cuda()
          ? jobs::msm_scratch_bytes(sizes_.g2, std::max(sizes_.variables, sizes_.domain))
          : reused + (64 * mebibyte);
  block_entries_ = std::size_t{1} << 17;
  if (limit == 0) return true;

  const bool fits = key + vectors + (limit / 4) <= limit;
  if (fits) {
    scratch_bytes_ = std::min(scratch_bytes_, limit - key - vectors + reused);
  } else {
    // Reading takes some 160 bytes for each entry of a block.
    block_entries_ = std::clamp<std::size_t>(limit / 1024, 256, block_entries_);
  }
  if (vectors > limit) {
    context.listener.warn(formats::concat(name(), ": a proof's vectors take ",
                                          scheduler::divide_up(vectors, mebibyte),
                                          " MiB, which exceeds the memory limit"));
  }
  return fits;
}

void ProvingKey::load(jobs::Context& context) {
  // Reading the matrices is serial, so it runs beside the validation of the points.
  const bool beside = scheduler_->host().max_threads() > 1;
  auto matrices = std::async(
      beside ? std::launch::async | std::launch::deferred : std::launch::deferred, [this] {
        jobs::read_matrices(file_->stream(), block_entries_,
                            [&](jobs::MatrixBlock block) { blocks_.push_back(std::move(block)); });
      });
  load_queries(context);
  matrices.get();
  if (scheduler_->may_move(devices_)) return;
  scheduler::run_resident(
      *scheduler_, context.listener, devices_, 0, [&](scheduler::ResidentJob& job) {
        resident_blocks_.on(job, [&] {
          std::vector<jobs::ResidentBlock> all;
          all.reserve(blocks_.size());
          for (jobs::MatrixBlock& block : blocks_) {
            all.push_back(jobs::upload(job.worker(), sizes_.g1, std::exchange(block, {})));
          }
          return all;
        });
      });
  blocks_.clear();
}

void ProvingKey::load_queries(jobs::Context& context) {
  for (const Query query : queries) {
    const formats::Slice part = slice(query);
    bases_.emplace_back();
    if (part.count == 0) continue;
    const auto points = file_->reread(part);
    jobs::PointQueue queue = jobs::queue_points(context, *points, jobs::Sections::one);
    jobs::PlacedBases placed = jobs::place_bases(
        context, queue, {.checks = checks_, .devices = devices_, .expected_count = part.count},
        jobs::Placement::whole);
    jobs::require_all_valid(std::move(placed.outcome), queue);
    bases_.back() = std::move(placed.bases);
  }
}

}  // namespace pointmill::detail
