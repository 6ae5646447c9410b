// The C API's prepared bases.
#include "host/c_api/call.hpp"
#include "host/c_api/results.hpp"

using namespace pointmill;
using namespace pointmill::c_api;

namespace {

/// Empty if there are no bases, or no memory for the list.
std::vector<int> shard_devices(const pointmill_bases* bases) noexcept {
  std::vector<int> devices;
  if (bases != nullptr) guarded(nullptr, [&] { devices = bases->bases.devices(); });
  return devices;
}

}  // namespace

pointmill_status pointmill_prepare(pointmill_engine* engine, const char* group, const void* points,
                                   size_t points_size, const pointmill_options* options,
                                   pointmill_bases** bases, pointmill_error** error) {
  return call(engine, options, bases, error, [&](Engine& mill, const CallOptions& chosen) {
    return new pointmill_bases{mill.prepare(
        group_named(group), bytes_of(points, points_size, "points"), chosen.prepare())};
  });
}

void pointmill_bases_free(pointmill_bases* bases) { delete bases; }

const char* pointmill_bases_group(const pointmill_bases* bases) {
  return bases != nullptr ? c_string(to_string(bases->bases.group())) : "";
}

uint64_t pointmill_bases_count(const pointmill_bases* bases) {
  return bases != nullptr ? bases->bases.size() : 0;
}

uint64_t pointmill_bases_memory_bytes(const pointmill_bases* bases) {
  return bases != nullptr ? bases->bases.memory_bytes() : 0;
}

const char* pointmill_bases_backend(const pointmill_bases* bases) {
  return bases != nullptr ? c_string(bases->bases.backend()) : "";
}

size_t pointmill_bases_shard_count(const pointmill_bases* bases) {
  return shard_devices(bases).size();
}

int pointmill_bases_device(const pointmill_bases* bases, size_t shard) {
  const std::vector<int> devices = shard_devices(bases);
  return shard < devices.size() ? devices[shard] : -1;
}

pointmill_status pointmill_msm_prepared(pointmill_engine* engine, const pointmill_bases* bases,
                                        const void* scalars, size_t scalars_size,
                                        const pointmill_options* options, pointmill_buffer** sums,
                                        pointmill_error** error) {
  return call(engine, options, sums, error, [&](Engine& mill, const CallOptions& chosen) {
    return new_buffer(mill.msm(required(bases, "bases").bases,
                               bytes_of(scalars, scalars_size, "scalars"), chosen.sums()));
  });
}

pointmill_status pointmill_prepare_blob_setup(pointmill_engine* engine, const char* path,
                                              const pointmill_options* options,
                                              pointmill_bases** setup, pointmill_error** error) {
  return call(engine, options, setup, error, [&](Engine& mill, const CallOptions&) {
    return new pointmill_bases{mill.prepare_blob_setup(path_of(path))};
  });
}

pointmill_status pointmill_commit(pointmill_engine* engine, const pointmill_bases* setup,
                                  const void* blobs, size_t blobs_size,
                                  const pointmill_options* options, pointmill_buffer** commitments,
                                  pointmill_error** error) {
  return call(engine, options, commitments, error, [&](Engine& mill, const CallOptions&) {
    return new_buffer(
        mill.commit(required(setup, "setup").bases, bytes_of(blobs, blobs_size, "blobs")));
  });
}

pointmill_status pointmill_msm_device_scalars(pointmill_engine* engine,
                                              const pointmill_bases* bases, const void* scalars,
                                              size_t scalar_count, void* stream,
                                              const pointmill_options* options,
                                              pointmill_buffer** sums, pointmill_error** error) {
  return call(engine, options, sums, error, [&](Engine& mill, const CallOptions& chosen) {
    require_array(scalars, scalar_count, scalar_size, "scalars");
    const DeviceScalars on_device{.data = scalars, .count = scalar_count, .stream = stream};
    return new_buffer(mill.msm(required(bases, "bases").bases, on_device, chosen.sums()));
  });
}
