// Jobs on GPUs that lie or run out of memory, played by host workers, and jobs side by side.
#include <atomic>
#include <bit>
#include <thread>

#include "host/jobs/known_answers.hpp"
#include "host/jobs/msm/msm.hpp"
#include "host/jobs/msm/resident_msm.hpp"
#include "host/jobs/validate/validation.hpp"
#include "tests/jobs/fixtures.hpp"

namespace pointmill::test {
namespace {

using kernels::Indices;
using kernels::Points;

struct Faults {
  std::size_t largest_allocation = kernels::max_step_points;
  bool passes_every_point = false;
  bool writes_wrongly = false;
  std::atomic<std::size_t> points_read = 0;
  std::atomic<unsigned> broken = 0;  ///< A bit for each GPU.
};

/// Has the steps of G1 only.
class FaultyWorker final : public kernels::Worker, kernels::PointSteps {
 public:
  FaultyWorker(Faults& faults, int ordinal) : faults_(faults), ordinal_(ordinal) {}

 protected:
  Steps& find_steps(std::string_view wanted, Group group) override {
    if (wanted == kernels::SumSteps::kind) return worker_->sum_steps(group);
    if (wanted == kernels::HashSteps::kind) return worker_->hash_steps(group);
    if (((faults_.broken >> ordinal_) & 1U) != 0) throw Error(ErrorKind::device, "it broke");
    return *this;
  }

 private:
  Points allocate(std::size_t count) override {
    if (count > faults_.largest_allocation) throw Error(ErrorKind::memory, "the GPU is full");
    return real_.allocate(count);
  }
  Indices exact_test(const Points& points) override {
    return faults_.passes_every_point ? Indices{} : real_.exact_test(points);
  }
  kernels::RaisedFlags decode(std::span<const kernels::RecordRun> runs, const Points& out,
                              kernels::ReadStatus least_listed) override {
    faults_.points_read += out.size();
    return real_.decode(runs, out, least_listed);
  }
  Bytes write(const Points& points, const PointFormat& format) override {
    Bytes records = real_.write(points, format);
    if (faults_.writes_wrongly) records.back() ^= 1;
    return records;
  }

  [[nodiscard]] kernels::SubgroupFacts facts() const override { return real_.facts(); }
  [[nodiscard]] kernels::Costs costs() const override { return real_.costs(); }
  void copy(const Points& from, const Points& to) override { real_.copy(from, to); }
  Points gather(const Points& points, std::span<const std::uint32_t> indices) override {
    return real_.gather(points, indices);
  }
  void scatter(const Points& from, std::span<const std::uint32_t> indices,
               const Points& to) override {
    real_.scatter(from, indices, to);
  }
  void erase(const Points& points, std::span<const std::uint32_t> indices) override {
    real_.erase(points, indices);
  }
  Points generator() override { return real_.generator(); }
  Points multiply(const Points& points, ByteView by) override { return real_.multiply(points, by); }
  Indices tate_filter(const Points& points) override { return real_.tate_filter(points); }

  Faults& faults_;
  int ordinal_;
  std::unique_ptr<kernels::Worker> worker_ = kernels::make_worker(target_of(Backend::cpu));
  PointSteps& real_ = worker_->point_steps(g1);
};

jobs::Context on_gpu(Faults& faults,
                     const EngineOptions& options = {.backend = Backend::cuda, .devices = {0}}) {
  scheduler::Platform platform = jobs::this_platform();
  // So that `auto` chooses alike on every processor.
  platform.processor_targets = {kernels::TargetId::scalar};
  platform.make_worker = [&](kernels::TargetId target,
                             int ordinal) -> std::unique_ptr<kernels::Worker> {
    if (target != kernels::TargetId::cuda) return kernels::make_worker(target);
    return std::make_unique<FaultyWorker>(faults, ordinal);
  };
  platform.cuda_devices = [] { return kernels::CudaDevices{true, {{0}, {1}, {2}}, ""}; };
  platform.cuda_free_memory = [](int) { return std::uint64_t{1} << 30; };
  return jobs::Context(options, platform);
}

TEST_CASE("the start-up test suits whichever groups are built", "[backends]") {
  for (const Backend backend : backends()) {
    CHECK_NOTHROW(jobs::check_known_answers(*kernels::make_worker(target_of(backend))));
  }
}

TEST_CASE("a GPU that gives wrong answers at start-up is refused") {
  require_group(g1);
  for (const bool in_subgroup_test : {false, true}) {
    Faults faults{.passes_every_point = in_subgroup_test, .writes_wrongly = !in_subgroup_test};
    jobs::Context context = on_gpu(faults);
    check_fails(ErrorKind::device, {"device 0", "wrong answers"},
                [&] { jobs::validate(context, jobs::queue_points(g1, Bytes(48), {}), {}); });
  }
}

TEST_CASE("a GPU that runs out of memory gets smaller pieces, and the same results") {
  require_group(g1);
  Faults faults{.largest_allocation = 700};
  jobs::Context context = on_gpu(faults);
  Bytes points;
  const auto bad =
      Engine().generate(g1, 3001, append_to(points), {.bad = 6, .output = uncompressed});
  const auto queue = [&] { return jobs::queue_points(g1, points, uncompressed); };
  const Report report = jobs::validate(context, queue(), {});
  CHECK(indices_of(report) == bad);
  CHECK(report.count == 3001);
  CHECK(report.backend == "cuda");
  CHECK(report.error_log2 <= -128);

  points = Plain(g1).good(3001);
  const Bytes scalars = generate_scalars(g1, 3001);
  CHECK(jobs::msm(context, queue(), {scalars, {}}, {.sums = {.output = uncompressed}}) ==
        Plain(g1).msm(points, scalars));
  const Bytes two_rows = repeated(scalars, 2);
  CHECK(
      jobs::msm(context, queue(), {two_rows, {}}, {.sums = {.output = uncompressed, .batch = 2}}) ==
      repeated(Plain(g1).msm(points, scalars), 2));
  check_fails(ErrorKind::memory, {"full"}, [&] { jobs::prepare(context, queue(), {}); });
}

TEST_CASE("points that a batch shares are read once") {
  require_group(g1);
  Faults faults;
  jobs::Context context = on_gpu(faults);
  context.scheduler->choose({}, 0);
  faults.points_read = 0;
  const Bytes points = Plain(g1).good(50);
  jobs::msm(context, jobs::queue_points(g1, points, uncompressed),
            {generate_scalars(g1, 50 * 20), {}}, {.sums = {.batch = 20}});
  CHECK(faults.points_read == 50);
}

TEST_CASE("partitioned bases give the same sums for any rows, as their GPUs fail one by one") {
  require_group(g1);
  Faults faults;
  int warnings = 0;
  jobs::Context context = on_gpu(
      faults,
      {.threads = 1, .devices = {0, 1, 2}, .on_warning = [&](const std::string&) { ++warnings; }});
  context.scheduler->choose({.items = 1}, 1e12);  // Started GPUs are chosen for far smaller jobs.
  const Bytes points = Plain(g1).good(512);
  const jobs::ResidentBases bases =
      jobs::prepare(context, jobs::queue_points(g1, points, uncompressed),
                    {.precompute_bytes = 4 * points.size()});
  REQUIRE(bases.partitions.size() == 3);
  for (const jobs::Partition& partition : bases.partitions) {
    CHECK(partition.table.count >= 170);
    CHECK(partition.table.copies > 1);
  }
  CHECK(jobs::table_bytes(bases.partitions) <= 5 * points.size());

  const Bytes scalars = generate_scalars(g1, 1024);
  const std::vector<SumOptions> shapes{
      {.batch = 2},
      {.scalars = {.bit_reverse = true}, .batch = 2},
      {.rows = {{500, 12}, {7, 0}, {0, 512}, {100, 499 - 100}, {170, 101}}}};
  Bytes with_unreduced = scalars;
  for (const std::size_t index : {600, 300}) with_unreduced[index * scalar_size] = 0xff;
  Engine plain({.backend = Backend::cpu, .threads = 1});
  for (const unsigned broken : {0b000U, 0b010U, 0b011U, 0b111U}) {
    faults.broken = broken;
    for (const SumOptions& sums : shapes) {
      CHECK(jobs::msm(context, bases, {scalars, {}}, sums) ==
            plain.msm(g1, points, scalars, {.format = uncompressed, .sums = sums}));
    }
    check_fails(ErrorKind::input, {"scalar 300 "}, [&] {
      jobs::msm(context, bases, {with_unreduced, {}}, {.scalars = {.strict = true}, .batch = 2});
    });
    CHECK(warnings == std::popcount(broken));
    CHECK((context.scheduler->latest_target() == kernels::TargetId::cuda) == (broken != 0b111));
  }
}

/// Over all the bases but the first three.
Bytes resident_sum(jobs::Context& context, const jobs::ResidentBases& bases, ByteView scalars) {
  const kernels::ScalarView view{
      scalars.data(), scalars.size() / scalar_size, {.stride = scalar_size}};
  Bytes sum;
  const auto work = [&](scheduler::ResidentJob& job) {
    sum = job.worker().point_steps(g1).write(
        jobs::msm(job, g1, jobs::table_on(job, bases), 3, view), resolve(g1, uncompressed));
  };
  scheduler::run_resident(*context.scheduler, context.listener, bases.devices,
                          jobs::msm_scratch_bytes(g1, bases.count), work);
  return sum;
}

jobs::ResidentBases whole_bases(jobs::Context& context, ByteView points) {
  jobs::PointQueue queue = jobs::queue_points(g1, points, uncompressed);
  const jobs::PointPass pass{.membership = Membership::vouched_unchecked,
                             .devices = context.scheduler->choose({.items = 1 << 20}, 1e9)};
  return jobs::place_bases(context, queue, pass, jobs::Placement::whole).bases;
}

TEST_CASE("an MSM in a resident job is the plain sum", "[backends]") {
  require_group(g1);
  const std::size_t count = sized(300, 20);
  const Bytes points = Plain(g1).good(count + 3);
  const Bytes scalars = generate_scalars(g1, count);
  for (const Backend backend : backends()) {
    jobs::Context context({.backend = backend, .threads = 3});
    const jobs::ResidentBases bases = whole_bases(context, points);
    CHECK(resident_sum(context, bases, scalars) ==
          Plain(g1).msm(records_at(points, 96, 3, count), scalars));
    CHECK(resident_sum(context, bases, {}) == Plain(g1).infinity());
  }
}

TEST_CASE("bases follow a resident job from GPU to GPU, and then to the processor") {
  require_group(g1);
  Faults faults;
  jobs::Context context = on_gpu(faults, {.threads = 2, .devices = {0, 1}});
  const Bytes points = Plain(g1).good(203);
  const Bytes scalars = generate_scalars(g1, 200);
  const Bytes expected = Plain(g1).msm(records_at(points, 96, 3, 200), scalars);
  const jobs::ResidentBases bases = whole_bases(context, points);
  faults.points_read = 0;
  for (const unsigned broken : {0b00U, 0b00U, 0b01U, 0b11U}) {
    faults.broken = broken;
    CHECK(resident_sum(context, bases, scalars) == expected);
    CHECK((context.scheduler->latest_target() == kernels::TargetId::cuda) == (broken != 0b11));
  }
  CHECK(faults.points_read == 2 * 203);
}

TEST_CASE("under auto, bases that no GPU has room for still serve") {
  require_group(g1);
  Faults faults{.largest_allocation = 100};
  std::string warning;
  jobs::Context context =
      on_gpu(faults, {.threads = 1, .devices = {0}, .on_warning = [&](const std::string& text) {
                        warning = text;
                      }});
  context.scheduler->choose({.items = 1}, 1e12);
  const Bytes points = Plain(g1).good(700);
  const jobs::ResidentBases bases =
      jobs::prepare(context, jobs::queue_points(g1, points, uncompressed), {});
  CHECK(warning.find("full") != std::string::npos);
  const Bytes scalars = generate_scalars(g1, 700);
  CHECK(jobs::msm(context, bases, {scalars, {}}, {.output = uncompressed}) ==
        Plain(g1).msm(points, scalars));
}

TEST_CASE("calls from several threads on one engine keep their own results", "[backends]") {
  on_each_backend(g1, [](Engine& engine) {
    const std::size_t count = sized(900, 4);
    const Bytes points = Plain(g1).good(count);
    const Bases bases = engine.prepare(g1, points, {uncompressed});
    struct Call {
      Bytes scalars;
      Bytes sum;
      std::uint64_t invalid_count = 0;
    };
    std::vector<Call> calls(4);
    {
      std::vector<std::jthread> threads;
      threads.reserve(calls.size());
      for (std::size_t i = 0; i < calls.size(); ++i) {
        threads.emplace_back([&, i] {
          calls[i].scalars = generate_scalars(g1, count, i, Distribution::small);
          calls[i].sum = engine.msm(bases, calls[i].scalars, {.output = uncompressed});
          const Bytes own =
              engine.generate(g1, count, {.seed = i, .bad = i, .output = uncompressed});
          calls[i].invalid_count = engine.validate(g1, own, {uncompressed}).invalid_count;
        });
      }
    }
    for (std::size_t i = 0; i < calls.size(); ++i) {
      CHECK(calls[i].sum == Plain(g1).msm(points, calls[i].scalars));
      CHECK(calls[i].invalid_count == i);
    }
  });
}

}  // namespace
}  // namespace pointmill::test
