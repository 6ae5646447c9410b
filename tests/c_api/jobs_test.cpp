// The queue of jobs, through the C API.
#include <algorithm>
#include <latch>

#include "tests/c_api/calls.hpp"

namespace pointmill::test {
namespace {

/// A queue whose short requests wait until they are flushed.
Owned<pointmill_queue> patient_queue(pointmill_engine* engine, std::uint64_t max_jobs = 0) {
  const pointmill_queue_options options{.size = sizeof options,
                                        .max_jobs = max_jobs,
                                        .refuse_when_full = 1,
                                        .coalesce_delay_ns = UINT64_MAX};
  return made<pointmill_queue>(pointmill_queue_new, engine, &options);
}

Owned<pointmill_job> validating(pointmill_queue* queue, const Bytes& points,
                                const pointmill_options* options = nullptr) {
  return made<pointmill_job>(pointmill_submit_validate, queue, g1, points.data(), points.size(),
                             options);
}

TEST_CASE("C: jobs give what calls give, from copies of their input") {
  auto engine = engine_on();
  auto queue = patient_queue(engine.get());
  const Bytes good = reference().generate(g1_group, 10);
  const Bytes bad = reference().generate(g1_group, 10, {.bad = 2});
  const Bytes scalars = generate_scalars(g1_group, 10);
  const ScratchFolder folder;
  const std::string path = folder.write("points", bad);
  const auto bases =
      made<pointmill_bases>(pointmill_prepare, engine.get(), g1, good.data(), good.size(), nullptr);
  engine.reset();

  Bytes changing = bad;
  const auto validation = validating(queue.get(), changing);
  std::ranges::fill(changing, 0);
  const pointmill_bytes message{"abc", 3};
  const auto hash =
      made<pointmill_job>(pointmill_submit_hash, queue.get(), g1, &message, 1, "d", 1, nullptr);
  const pointmill_options borrowing{.size = sizeof borrowing, .borrow_input = 1};
  const auto msm = made<pointmill_job>(pointmill_submit_msm, queue.get(), g1, good.data(),
                                       good.size(), scalars.data(), scalars.size(), &borrowing);
  const auto prepared = made<pointmill_job>(pointmill_submit_msm_prepared, queue.get(), bases.get(),
                                            scalars.data(), scalars.size(), nullptr);
  const auto file = made<pointmill_job>(pointmill_submit_validate_file, queue.get(), path.c_str(),
                                        nullptr, nullptr);
  const auto failing = made<pointmill_job>(pointmill_submit_msm, queue.get(), g1, bad.data(),
                                           bad.size(), scalars.data(), scalars.size(), nullptr);
  CHECK(!pointmill_job_wait(validation.get(), 0));
  REQUIRE(pointmill_queue_drain(queue.get(), nullptr) == POINTMILL_OK);
  queue.reset();

  const Report expected = reference().validate(g1_group, bad);
  check_same(*made<pointmill_report>(pointmill_job_report, validation.get()), expected);
  check_same(*made<pointmill_report>(pointmill_job_report, file.get()), expected);
  CHECK(bytes_from(pointmill_job_buffer, hash.get()) ==
        reference().hash(g1_group, std::vector<std::string_view>{"abc"}, {.dst = "d"}));
  const Bytes sum = reference().msm(g1_group, good, scalars);
  CHECK(bytes_from(pointmill_job_buffer, msm.get()) == sum);
  CHECK(bytes_from(pointmill_job_buffer, prepared.get()) == sum);

  CHECK(pointmill_job_state(failing.get()) == POINTMILL_JOB_FAILED);
  const auto error = failure<pointmill_buffer>(pointmill_job_buffer, failing.get());
  REQUIRE(pointmill_error_status(error.get()) == POINTMILL_ERROR_INVALID_POINTS);
  check_same(*pointmill_error_report(error.get()), expected);

  CHECK(pointmill_job_state(file.get()) == POINTMILL_JOB_SUCCEEDED);
  std::uint64_t done = 0;
  pointmill_job_progress(file.get(), &done, nullptr);
  CHECK(done == 10);
  CHECK(refusal<pointmill_buffer>(pointmill_job_buffer, file.get()).starts_with("usage: "));
  CHECK(refusal<pointmill_report>(pointmill_job_report, hash.get()).starts_with("usage: "));
}

TEST_CASE("C: a waiting job can be cancelled, flushed or freed") {
  const auto queue = patient_queue(engine_on().get());
  const Bytes points = reference().generate(g1_group, 4);
  const auto cancelled = validating(queue.get(), points);
  const auto kept = validating(queue.get(), points);
  validating(queue.get(), points).reset();

  pointmill_job_cancel(cancelled.get());
  CHECK(pointmill_job_wait(cancelled.get(), UINT64_MAX));
  CHECK(pointmill_job_state(cancelled.get()) == POINTMILL_JOB_CANCELLED);
  CHECK(refusal<pointmill_report>(pointmill_job_report, cancelled.get()).starts_with("cancelled"));

  REQUIRE(pointmill_queue_flush(queue.get(), nullptr) == POINTMILL_OK);
  CHECK(made<pointmill_report>(pointmill_job_report, kept.get())->count == 4);
}

TEST_CASE("C: a full queue refuses") {
  const auto queue = patient_queue(engine_on().get(), 1);
  const Bytes points = reference().generate(g1_group, 4, {.bad = 1});
  // The first job cannot end before its callback is let go.
  std::latch gate(1);
  const pointmill_options held{
      .size = sizeof held,
      .user_data = &gate,
      .on_invalid = [](void* data, const pointmill_invalid_point*, const char*) {
        static_cast<std::latch*>(data)->wait();
      }};
  const auto first = validating(queue.get(), points, &held);
  pointmill_job* second = nullptr;
  const pointmill_status status = pointmill_submit_validate(
      queue.get(), g1, points.data(), points.size(), nullptr, &second, nullptr);
  gate.count_down();
  CHECK(status == POINTMILL_ERROR_QUEUE_FULL);
  pointmill_job_free(second);
}

TEST_CASE("C: submitting refuses what no job could take") {
  const auto queue = made<pointmill_queue>(pointmill_queue_new, engine_on().get(), nullptr);
  const pointmill_options stopping{.size = sizeof stopping,
                                   .should_stop = [](void*) { return false; }};
  CHECK(refusal<pointmill_job>(pointmill_submit_validate, queue.get(), g1, nullptr, 0, &stopping)
            .starts_with("usage: a job takes no"));
  CHECK(refusal<pointmill_job>(pointmill_submit_validate, nullptr, g1, nullptr, 0, nullptr) ==
        "usage: queue is NULL");
  CHECK(refusal<pointmill_queue>(pointmill_queue_new, nullptr, nullptr) == "usage: engine is NULL");
  CHECK(refusal<pointmill_report>(pointmill_job_report, nullptr) == "usage: job is NULL");
  CHECK(pointmill_queue_drain(nullptr, nullptr) == POINTMILL_ERROR_USAGE);
  pointmill_job_cancel(nullptr);
  pointmill_queue_free(nullptr);
  CHECK(pointmill_job_state(nullptr) == POINTMILL_JOB_FAILED);
}

}  // namespace
}  // namespace pointmill::test
