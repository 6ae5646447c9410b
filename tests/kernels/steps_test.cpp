// Steps whose randomness the public API hides: with one key, every target gives the same bytes.
#include <algorithm>
#include <map>

#include "pointmill/trace.hpp"
#include "tests/kernels/targets.hpp"

namespace pointmill::kernels {
namespace {

/// A worker's steps, some of which may be replaced.
struct StepsOf {
  Group group;
  PointSteps& point;
  SumSteps* sum;
  HashSteps* hash;
};

using Outputs = std::map<std::string, Bytes>;

void run_sum_steps(const StepsOf& steps, const Points& points, const PointFormat& format,
                   Outputs& out) {
  auto random = test::seeded_random();
  const BucketPasses drawing{random_key(random), 1, 2, 3};
  out["bucket sums"] = steps.point.write(steps.sum->bucket_sums(points, drawing), format);
  const Indices members = steps.sum->bucket_members(1000, drawing, Indices{1});
  out["members"] = Bytes(members.begin(), members.end());
  out["combinations"] =
      steps.point.write(steps.sum->random_combinations(points, drawing.key, 13, 2), format);
  if (!steps.point.facts().cofactor_is_one && !test::on_cuda()) {
    // Only the first sum, that of all the points, is the same in every order.
    Indices many(600);
    for (std::uint32_t& index : many) index = random() % points.size();
    const Points sums = steps.sum->syndrome(steps.point.gather(points, many), {drawing.key, 2, 0});
    out["syndrome"] = steps.point.write(sums.slice(0, 1), format);
  }
  // A sum of equal points, long enough that lazy lanes must reduce on the way.
  out["long sum"] =
      steps.point.write(steps.sum->sum(points, Indices(test::on_cuda() ? 100 : 30'000, 1),
                                       test::on_cuda() ? 100 : 30'000),
                        format);
  const Bytes scalars = test::random_bytes(random, points.size() * scalar_size);
  const Row row{0, static_cast<std::uint32_t>(points.size())};
  const ScalarView view{scalars.data(), row.count, {.stride = scalar_size}};
  out["msm"] =
      steps.point.write(steps.sum->msm({points, row.count}, view, {&row, 1}, {}).sums, format);
  const BaseTable table = steps.sum->precompute(points, 6);
  CHECK(steps.point.write(steps.sum->msm(table, view, {&row, 1}, {}).sums, format) == out["msm"]);
}

void run_hash_steps(const StepsOf& steps, const Points& points, const PointFormat& format,
                    bool all_maps, Outputs& out) {
  auto random = test::seeded_random();
  const GroupInfo& about = info(steps.group);
  for (const Map map : all_maps ? about.maps : std::span<const Map>()) {
    for (const Construction construction : constructions_of(steps.group, map)) {
      out[std::string(to_string(map)).append(to_string(construction))] = steps.point.write(
          steps.hash->hash(numbered_messages(3), "tag", map, construction), format);
    }
  }
  for (const Scheme scheme : about.schemes) {
    const EncodeRequest request{random_key(random), std::uint64_t{1} << 40, scheme, true};
    const Bytes strings = steps.hash->encode(points, request).strings;
    out[std::string(to_string(scheme))] = strings;
    if (std::ranges::count(about.key_schemes, scheme) == 0) continue;
    Bytes secrets(points.size() * secret_key_size);
    const KeyPairs pairs = steps.hash->keygen(secrets, request);
    out[std::string("secrets ").append(to_string(scheme))] = secrets;
    out[std::string("key strings ").append(to_string(scheme))] = pairs.strings;
  }
}

Outputs run_all(const StepsOf& steps, bool all_maps) {
  auto random = test::seeded_random();
  const PointFormat format = resolve(steps.group, {});
  const Bytes records = steps.point.write(random_points(steps.point, 19, random), format);
  const Points points = steps.point.allocate(19);
  steps.point.read(records, format, points);
  CHECK(steps.point.exact_test(points).empty());
  CHECK(steps.point.tate_filter(points).empty());
  Outputs out{{"points", steps.point.write(points, format)}};
  if (steps.sum != nullptr) run_sum_steps(steps, points, format, out);
  if (steps.hash != nullptr) run_hash_steps(steps, points, format, all_maps, out);
  return out;
}

StepsOf steps_of(Worker& worker, Group group) {
  return {group, worker.point_steps(group), &worker.sum_steps(group),
          info(group).has_hash ? &worker.hash_steps(group) : nullptr};
}

void check_agreement(const Outputs& got, const Outputs& wanted) {
  for (const auto& [name, bytes] : got) {
    CAPTURE(name);
    CHECK(test::to_hex(bytes) == test::to_hex(wanted.at(name)));
  }
}

TEST_CASE("keyed steps give the scalar target's bytes", "[backends]") {
  const auto scalar = make_worker(TargetId::scalar);
  for (const Group group : test::built_groups()) {
    if (!info(group).has_msm) continue;
    const Outputs wanted = run_all(steps_of(*scalar, group), false);
    for (const TargetId target : targets()) {
      if (target == TargetId::scalar) continue;
      CAPTURE(to_string(group), info(target).name);
      check_agreement(run_all(steps_of(*make_worker(target), group), false), wanted);
    }
  }
}

#ifdef POINTMILL_TEST_AVX2
TEST_CASE("the limbs of avx2 stay within their magnitudes") {
  if (!info(TargetId::avx2).available()) test::skip("this processor has no AVX2");
  const auto queue = make_host_queue();
  for (const Registration& row : checked_avx2_steps()) {
    test::require_group(row.group);
    const std::unique_ptr<Steps> made = row.make(*queue);
    const auto avx2 = make_worker(TargetId::avx2);
    const StepsOf checked{row.group, avx2->point_steps(row.group),
                          dynamic_cast<SumSteps*>(made.get()), nullptr};
    check_agreement(run_all(checked, false),
                    run_all(steps_of(*make_worker(TargetId::scalar), row.group), false));
  }
}
#endif

#ifdef POINTMILL_EMULATE_IFMA
TEST_CASE("the emulated back end is the one under test", "[backends]") {
  CHECK(targets().back() == TargetId::ifma);
}
#elif defined(POINTMILL_TEST_IFMA)
TEST_CASE("every formula keeps the bounds of lazy reduction", "[ifma]") {
  if (!info(TargetId::ifma).available()) SKIP("this processor has no AVX-512 IFMA");
  const auto queue = make_host_queue();
  const auto scalar = make_worker(TargetId::scalar);
  const auto ifma = make_worker(TargetId::ifma);
  for (const auto table : {checked_point_and_sum_steps(), checked_hash_steps()}) {
    for (const Registration& row : table) {
      if (!info(row.group).built) continue;
      CAPTURE(to_string(row.group));
      const std::unique_ptr<Steps> made = row.make(*queue);
      auto* const point = dynamic_cast<PointSteps*>(made.get());
      const StepsOf checked{row.group, point != nullptr ? *point : ifma->point_steps(row.group),
                            dynamic_cast<SumSteps*>(made.get()),
                            dynamic_cast<HashSteps*>(made.get())};
      check_agreement(run_all(checked, true), run_all(steps_of(*scalar, row.group), true));
    }
  }
}
#endif

TEST_CASE("a string depends on its point's position, not on its chunk") {
  const auto worker = make_worker(targets().back());
  auto random = test::seeded_random();
  for (const Group group : test::built_groups()) {
    if (!info(group).has_msm || info(group).schemes.empty()) continue;
    PointSteps& steps = worker->point_steps(group);
    const Points points = steps.gather(random_points(steps, 1, random), Indices(40, 0));
    const Key key = random_key(random);
    const Bytes whole = worker->hash_steps(group).encode(points, {key, 0}).strings;
    const Bytes tail = worker->hash_steps(group).encode(points.slice(20, 20), {key, 20}).strings;
    CHECK(Bytes(whole.end() - std::ssize(tail), whole.end()) == tail);
    CHECK(Bytes(whole.begin(), whole.begin() + std::ssize(tail)) != tail);
  }
}

/// Keeps a copy of each block as it was when it was freed.
class WatchedQueue final : public Queue {
 public:
  Bytes freed;

  Memory allocate(std::size_t bytes) override {
    const Memory block = host_->allocate(bytes);
    return {block.get(), [this, block, bytes](std::byte* start) {
              const auto* const content = reinterpret_cast<const std::uint8_t*>(start);
              freed.insert(freed.end(), content, content + bytes);
            }};
  }
  Memory share(const void* host, std::size_t bytes) override { return host_->share(host, bytes); }
  void download(void* host, const void* resident, std::size_t bytes) override {
    copy(host, resident, bytes);
  }
  void copy(void* to, const void* from, std::size_t bytes) override {
    host_->copy(to, from, bytes);
  }
  void zero(void* resident, std::size_t bytes) override { host_->zero(resident, bytes); }
  std::size_t compact(std::uint32_t* list, std::size_t count) override {
    return host_->compact(list, count);
  }
  void finish() override {}

 private:
  std::unique_ptr<Queue> host_ = make_host_queue();
};

TEST_CASE("key generation frees no memory that still holds a secret") {
  auto random = test::seeded_random();
  for (const Registration& row : registrations()) {
    if (row.target != TargetId::scalar || row.kind != HashSteps::kind) continue;
    for (const Scheme scheme : info(row.group).key_schemes) {
      CAPTURE(to_string(row.group), to_string(scheme));
      WatchedQueue queue;
      Bytes secrets(5 * secret_key_size);
      const Bytes strings = static_cast<HashSteps&>(*row.make(queue))
                                .keygen(secrets, {random_key(random), 0, scheme})
                                .strings;
      const auto was_freed = [&](ByteView bytes) {
        return !std::ranges::search(queue.freed, bytes).empty();
      };
      CHECK(was_freed(strings));
      for (std::size_t at = 0; at < secrets.size(); at += 16)
        CHECK_FALSE(was_freed(ByteView(secrets).subspan(at, 16)));
    }
  }
}

TEST_CASE("the stream is ChaCha20") {
  // RFC 8439, A.1, test vectors 1 and 2.
  Bytes bytes(72);
  fill_from_key({}, 0, bytes);
  CHECK(test::to_hex(bytes).starts_with("76b8e0ada0f13d90405d6ae55386bd28"));
  CHECK(test::to_hex(bytes).ends_with("9f07e7be5551387a"));
}

}  // namespace
}  // namespace pointmill::kernels
