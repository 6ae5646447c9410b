// Following and stopping a call, its trace, and scalars that are read as they are needed.
#include <algorithm>
#include <map>
#include <mutex>

#include "tests/jobs/fixtures.hpp"

namespace pointmill::test {
namespace {

struct HeldScalars final : ScalarSource {
  explicit HeldScalars(Bytes all) : bytes(std::move(all)) {}

  [[nodiscard]] std::uint64_t size() const override { return bytes.size() / scalar_size; }
  [[nodiscard]] ScalarEncoding encoding() const override { return ScalarEncoding::big_endian; }
  void read(std::uint64_t first, std::span<std::uint8_t> out) const override {
    largest_read = std::max(largest_read, out.size());
    std::ranges::copy(ByteView(bytes).subspan(first * scalar_size, out.size()), out.begin());
  }

  Bytes bytes;
  mutable std::size_t largest_read = 0;
};

TEST_CASE("a stop is obeyed at every point of a call, and the engine goes on") {
  on_each_backend(g1, [](Engine& engine) {
    const Bytes points = Plain(g1).good(2000);
    const Bytes scalars = generate_scalars(g1, 4000);
    const MsmOptions options{.format = uncompressed, .sums = {.batch = 2}};
    const Bytes expected = engine.msm(g1, points, scalars, options);
    int stops = 0;
    for (int patience = 0;; patience = (2 * patience) + 1) {
      int asked = 0;
      Engine watched = engine.watched({.should_stop = [&] { return asked++ >= patience; }});
      try {
        const Bytes sums = watched.msm(g1, points, scalars, options);
        CHECK(sums == expected);
        break;
      } catch (const Error& error) {
        REQUIRE(error.kind() == ErrorKind::cancelled);
        CHECK(asked == patience + 1);
        ++stops;
      }
    }
    CHECK(stops >= 3);
  });
}

TEST_CASE("a watched engine has its own progress, every outer stop, and the same bases") {
  require_group(g1);
  std::uint64_t engine_done = 0;
  std::uint64_t watch_done = 0;
  bool stop = false;
  Engine engine({.on_progress = [&](std::uint64_t done, std::uint64_t) { engine_done = done; }});
  const Bases bases = engine.prepare(g1, Plain(g1).good(20), {uncompressed});
  Engine watched = engine.watched({.should_stop = [&] { return stop; }})
                       .watched({[&](std::uint64_t done, std::uint64_t) { watch_done = done; },
                                 [] { return false; }});
  const Bytes scalars = generate_scalars(g1, 60);
  const Bytes sums = watched.msm(bases, scalars, {.batch = 3});
  CHECK(engine_done == 20);
  CHECK(watch_done == 60);
  stop = true;
  check_fails(ErrorKind::cancelled, {"cancelled"},
              [&] { watched.msm(bases, scalars, {.batch = 3}); });
  CHECK(engine.msm(bases, scalars, {.batch = 3}) == sums);
}

TEST_CASE("the trace accounts for every item, and kernels lie on their device", "[backends]") {
  require_group(g1);
  for (const Backend backend : backends()) {
    std::mutex mutex;
    std::map<Activity, std::uint64_t> sizes;
    std::set<std::string> kernels;
    bool sound = true;
    const auto on_trace = [&](const TraceEvent& event) {
      const std::scoped_lock lock(mutex);
      sizes[event.activity] += event.size;
      if (event.activity == Activity::kernel) kernels.emplace(event.name);
      const bool on_gpu =
          on_cuda() && event.activity != Activity::read && event.activity != Activity::merge;
      sound = sound && event.start <= event.end && (event.device >= 0) == on_gpu;
    };
    const std::size_t count = sized(3000, 20);
    Engine({.backend = backend, .threads = 2, .on_trace = on_trace})
        .validate(g1, Plain(g1).good(count), {uncompressed});
    for (const Activity activity : {Activity::read, Activity::chunk, Activity::merge})
      CHECK(sizes[activity] == count);
    CHECK(kernels.contains("Read"));
    CHECK((sizes[Activity::copy] >= count * 96) == on_cuda());
    CHECK(sound);
  }
}

TEST_CASE("scalars from a source give the same sums, and are never read whole") {
  require_group(g1);
  const Bytes points = Plain(g1).good(1024);
  HeldScalars scalars(generate_scalars(g1, 4096));
  Engine roomy;
  for (const std::uint64_t limit : {64 << 10, 512 << 10}) {
    Engine tight({.threads = 1, .memory_limit = limit});
    for (const bool reversed : {false, true}) {
      const MsmOptions options{.format = uncompressed,
                               .sums = {.scalars = {.bit_reverse = reversed}, .batch = 4}};
      ListSource source = source_of(g1, points);
      CHECK(tight.msm(source, scalars, options) == roomy.msm(g1, points, scalars.bytes, options));
    }
    CHECK(scalars.largest_read <= limit / 8);
  }
}

TEST_CASE("a row that is cut into very many pieces has the same sum") {
  require_group(g1);
  const Bytes points = Plain(g1).good(6000);
  const Bytes scalars = generate_scalars(g1, 6000, 0, Distribution::small);
  const MsmOptions options{.format = uncompressed, .membership = Membership::vouched_unchecked};
  int chunks = 0;
  Engine tight(
      {.memory_limit = 64 << 10, .on_progress = [&](std::uint64_t, std::uint64_t) { ++chunks; }});
  CHECK(tight.msm(g1, points, scalars, options) == Engine().msm(g1, points, scalars, options));
  CHECK(chunks > 32);
}

}  // namespace
}  // namespace pointmill::test
