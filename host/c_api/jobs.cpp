// The C API's queue and jobs.
#include "host/c_api/boundary.hpp"
#include "host/c_api/constants.hpp"
#include "host/c_api/handles.hpp"
#include "host/c_api/options.hpp"
#include "host/c_api/results.hpp"

using namespace pointmill;
using namespace pointmill::c_api;

namespace {

const Job& job_of(const pointmill_job& handle) {
  return *std::visit([](const Job& job) { return &job; }, handle.future);
}

Input input_of(const CallOptions& options, const void* data, std::size_t size,
               std::string_view what) {
  const ByteView bytes = bytes_of(data, size, what);
  return options.borrows_input() ? Input::borrowed(bytes)
                                 : Input(Bytes(bytes.begin(), bytes.end()));
}

/// `start(queue, options)` returns a future.
template <class Start>
pointmill_status submit(pointmill_queue* queue, const pointmill_options* options,
                        pointmill_job** job, pointmill_error** error, const Start& start) {
  return producing(job, error, [&] {
    const CallOptions chosen(options);
    if (const Watch watch = chosen.watch(); watch.on_progress || watch.should_stop) {
      throw Error(ErrorKind::usage,
                  "a job takes no on_progress or should_stop; "
                  "use pointmill_job_progress and pointmill_job_cancel");
    }
    // `new` allocates before it starts the job, so no job is left without a handle.
    return new pointmill_job{start(required(queue, "queue").queue, chosen)};
  });
}

template <class Result>
const Result& result_of(const pointmill_job* job, const char* otherwise) {
  const auto* future = std::get_if<Future<Result>>(&required(job, "job").future);
  if (future == nullptr) throw Error(ErrorKind::usage, otherwise);
  return future->get();
}

}  // namespace

pointmill_status pointmill_queue_new(pointmill_engine* engine,
                                     const pointmill_queue_options* options,
                                     pointmill_queue** queue, pointmill_error** error) {
  return producing(queue, error, [&] {
    return new pointmill_queue{JobQueue(required(engine, "engine").engine, queue_options(options))};
  });
}

void pointmill_queue_free(pointmill_queue* queue) { delete queue; }

pointmill_status pointmill_queue_flush(pointmill_queue* queue, pointmill_error** error) {
  return guarded(error, [&] { required(queue, "queue").queue.flush(); });
}

pointmill_status pointmill_queue_drain(pointmill_queue* queue, pointmill_error** error) {
  return guarded(error, [&] { required(queue, "queue").queue.drain(); });
}

pointmill_status pointmill_submit_validate(pointmill_queue* queue, const char* group,
                                           const void* points, size_t points_size,
                                           const pointmill_options* options, pointmill_job** job,
                                           pointmill_error** error) {
  return submit(queue, options, job, error, [&](JobQueue& jobs, const CallOptions& chosen) {
    return jobs.validate(group_named(group), input_of(chosen, points, points_size, "points"),
                         chosen.validate());
  });
}

pointmill_status pointmill_submit_validate_file(pointmill_queue* queue, const char* path,
                                                const pointmill_file_options* file_options,
                                                const pointmill_options* options,
                                                pointmill_job** job, pointmill_error** error) {
  return submit(queue, options, job, error, [&](JobQueue& jobs, const CallOptions& chosen) {
    return jobs.submit([name = path_of(path), reading = point_file_options(file_options),
                        checking = chosen.validate(file_options)](Engine& engine) {
      return engine.validate(*open_points(name, reading), checking);
    });
  });
}

pointmill_status pointmill_submit_hash(pointmill_queue* queue, const char* group,
                                       const pointmill_bytes* messages, size_t message_count,
                                       const void* dst, size_t dst_size,
                                       const pointmill_options* options, pointmill_job** job,
                                       pointmill_error** error) {
  return submit(queue, options, job, error, [&](JobQueue& jobs, const CallOptions& chosen) {
    const std::vector<std::string_view> views = messages_of(messages, message_count);
    const HashCall hash = chosen.hash(group, text_of(dst, dst_size, "dst"));
    return jobs.hash(hash.group, std::vector<std::string>(views.begin(), views.end()),
                     hash.options);
  });
}

pointmill_status pointmill_submit_msm(pointmill_queue* queue, const char* group, const void* points,
                                      size_t points_size, const void* scalars, size_t scalars_size,
                                      const pointmill_options* options, pointmill_job** job,
                                      pointmill_error** error) {
  return submit(queue, options, job, error, [&](JobQueue& jobs, const CallOptions& chosen) {
    return jobs.msm(group_named(group), input_of(chosen, points, points_size, "points"),
                    input_of(chosen, scalars, scalars_size, "scalars"), chosen.msm());
  });
}

pointmill_status pointmill_submit_msm_prepared(pointmill_queue* queue, const pointmill_bases* bases,
                                               const void* scalars, size_t scalars_size,
                                               const pointmill_options* options,
                                               pointmill_job** job, pointmill_error** error) {
  return submit(queue, options, job, error, [&](JobQueue& jobs, const CallOptions& chosen) {
    return jobs.msm(required(bases, "bases").bases,
                    input_of(chosen, scalars, scalars_size, "scalars"), chosen.sums());
  });
}

uint32_t pointmill_job_state(const pointmill_job* job) {
  return constant_of(job != nullptr ? job_of(*job).status() : JobStatus::failed);
}

void pointmill_job_progress(const pointmill_job* job, uint64_t* done, uint64_t* total) {
  const Progress progress = job != nullptr ? job_of(*job).progress() : Progress{};
  if (done != nullptr) *done = progress.done;
  if (total != nullptr) *total = progress.total;
}

bool pointmill_job_wait(const pointmill_job* job, uint64_t timeout_ns) {
  return job == nullptr || job_of(*job).wait_for(duration_of(timeout_ns));
}

void pointmill_job_cancel(const pointmill_job* job) {
  if (job != nullptr) guarded(nullptr, [&] { job_of(*job).cancel(); });
}

pointmill_status pointmill_job_report(const pointmill_job* job, pointmill_report** report,
                                      pointmill_error** error) {
  return producing(report, error, [&] {
    return new_report(result_of<Report>(job, "this job has no report; use pointmill_job_buffer"));
  });
}

pointmill_status pointmill_job_buffer(const pointmill_job* job, pointmill_buffer** buffer,
                                      pointmill_error** error) {
  return producing(buffer, error, [&] {
    return new_buffer(result_of<Bytes>(job, "this job has no buffer; use pointmill_job_report"));
  });
}

void pointmill_job_free(pointmill_job* job) {
  if (job == nullptr) return;
  pointmill_job_cancel(job);
  job_of(*job).wait();
  delete job;
}
