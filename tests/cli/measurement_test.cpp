// How bench turns runs into figures.
#include "host/cli/bench/measurement.hpp"

#include <catch2/catch_test_macros.hpp>
#include <thread>

#include "host/cli/bench/timing.hpp"
#include "pointmill/error.hpp"

namespace pointmill::test {
namespace {

/// Its outcome differs in one run, counted from 1.
class Flaky : public cli::Workload {
 public:
  explicit Flaky(unsigned odd_run) : odd_run_(odd_run) {}
  void run() override { outcome_ = {static_cast<std::uint8_t>(++runs == odd_run_)}; }
  [[nodiscard]] ByteView outcome() const override { return outcome_; }
  void check() override {}

  unsigned runs = 0;

 private:
  unsigned odd_run_;
  Bytes outcome_;
};

cli::Interval between(int start, int end) {
  const TraceEvent::Clock::time_point origin;
  return {origin + std::chrono::nanoseconds(start), origin + std::chrono::nanoseconds(end)};
}

}  // namespace

TEST_CASE("the warm-up is not timed, and every run must give the same") {
  Flaky steady(0);
  const cli::RunTimes times = cli::time_runs(steady, 3);
  CHECK(times.clock.size() == 3);
  CHECK(times.processor.size() == 3);
  CHECK(steady.runs == 4);
  for (unsigned run = 1; run <= 4; ++run) {
    Flaky flaky(run);
    CHECK_THROWS_AS(cli::time_runs(flaky, 3), Error);
  }
}

TEST_CASE("an outlier moves neither the median nor the spread") {
  const cli::Statistics five = cli::summarize({1000, 4, 3, 2, 5});
  CHECK(five.least == 2);
  CHECK(five.median == 4);
  CHECK(five.most == 1000);
  CHECK(five.spread == 0.5);
  CHECK(cli::summarize({1, 3}).median == 2);
  CHECK(cli::summarize({7}).spread == 0);
}

TEST_CASE("a run that waits for the processor is marked") {
  class Waiting : public cli::Workload {
   public:
    void run() override { std::this_thread::sleep_for(std::chrono::milliseconds(20)); }
    void check() override {}
  };
  const cli::Operation waiting{
      .name = "wait", .prepare = [](const cli::WorkloadSetting&) -> std::unique_ptr<cli::Workload> {
        return std::make_unique<Waiting>();
      }};
  CHECK(cli::Bench({.backend = Backend::scalar}).measure(waiting, {.repeat = 3}, 1).starved());
  CHECK(!cli::Measurement{.whole = {.median = 10}, .processor = {.median = 9}}.starved());
}

TEST_CASE("a time is shown in the unit that suits it") {
  CHECK(cli::as_duration(37'240) == "37.2 us");
  CHECK(cli::as_duration(999'700) == "1.00 ms");
  CHECK(cli::as_duration(1234e9) == "1234 s");
}

TEST_CASE("kernels that overlap count once, and gaps not at all") {
  CHECK(cli::nanoseconds_covered({}) == 0);
  CHECK(cli::nanoseconds_covered(
            {between(30, 40), between(0, 10), between(2, 4), between(8, 15)}) == 25);
}

}  // namespace pointmill::test
