// The C API's engine, and its operations on buffers.
#include "host/c_api/call.hpp"
#include "host/c_api/constants.hpp"
#include "host/c_api/results.hpp"

using namespace pointmill;
using namespace pointmill::c_api;

pointmill_status pointmill_engine_new(const pointmill_engine_options* options,
                                      pointmill_engine** engine, pointmill_error** error) {
  return producing(engine, error,
                   [&] { return new pointmill_engine{Engine(engine_options(options))}; });
}

void pointmill_engine_free(pointmill_engine* engine) { delete engine; }

const char* pointmill_engine_backend(const pointmill_engine* engine) {
  return engine != nullptr ? c_string(engine->engine.backend()) : "";
}

uint32_t pointmill_engine_threads(const pointmill_engine* engine) {
  return engine != nullptr ? engine->engine.threads() : 0;
}

pointmill_status pointmill_validate(pointmill_engine* engine, const char* group, const void* points,
                                    size_t points_size, const pointmill_options* options,
                                    pointmill_report** report, pointmill_error** error) {
  return call(engine, options, report, error, [&](Engine& mill, const CallOptions& chosen) {
    return new_report(mill.validate(group_named(group), bytes_of(points, points_size, "points"),
                                    chosen.validate()));
  });
}

pointmill_status pointmill_convert(pointmill_engine* engine, const char* group, const void* points,
                                   size_t points_size, const pointmill_options* options,
                                   pointmill_buffer** converted, pointmill_error** error) {
  return call(engine, options, converted, error, [&](Engine& mill, const CallOptions& chosen) {
    return new_buffer(mill.convert(group_named(group), bytes_of(points, points_size, "points"),
                                   chosen.convert()));
  });
}

pointmill_status pointmill_hash(pointmill_engine* engine, const char* group,
                                const pointmill_bytes* messages, size_t message_count,
                                const void* dst, size_t dst_size, const pointmill_options* options,
                                pointmill_buffer** points, pointmill_error** error) {
  return call(engine, options, points, error, [&](Engine& mill, const CallOptions& chosen) {
    const HashCall hash = chosen.hash(group, text_of(dst, dst_size, "dst"));
    return new_buffer(mill.hash(hash.group, messages_of(messages, message_count), hash.options));
  });
}

pointmill_status pointmill_map(pointmill_engine* engine, const char* group, const void* elements,
                               size_t elements_size, const pointmill_options* options,
                               pointmill_buffer** points, pointmill_error** error) {
  return call(engine, options, points, error, [&](Engine& mill, const CallOptions& chosen) {
    return new_buffer(
        mill.map(group_named(group), bytes_of(elements, elements_size, "elements"), chosen.map()));
  });
}

pointmill_status pointmill_encode(pointmill_engine* engine, const char* group, const void* points,
                                  size_t points_size, const pointmill_options* options,
                                  pointmill_buffer** strings, pointmill_error** error) {
  return call(engine, options, strings, error, [&](Engine& mill, const CallOptions& chosen) {
    return new_buffer(
        mill.encode(group_named(group), bytes_of(points, points_size, "points"), chosen.encode()));
  });
}

pointmill_status pointmill_decode(pointmill_engine* engine, const char* group, const void* strings,
                                  size_t strings_size, const pointmill_options* options,
                                  pointmill_buffer** points, pointmill_error** error) {
  return call(engine, options, points, error, [&](Engine& mill, const CallOptions& chosen) {
    return new_buffer(mill.decode(group_named(group), bytes_of(strings, strings_size, "strings"),
                                  chosen.decode(group_named(group), strings_size)));
  });
}

pointmill_status pointmill_keygen(pointmill_engine* engine, const char* group, uint64_t count,
                                  const pointmill_options* options, pointmill_buffer** keys,
                                  pointmill_error** error) {
  return call(engine, options, keys, error, [&](Engine& mill, const CallOptions& chosen) {
    return new_buffer(mill.keygen(group_named(group), count, chosen.keygen()));
  });
}

pointmill_status pointmill_msm(pointmill_engine* engine, const char* group, const void* points,
                               size_t points_size, const void* scalars, size_t scalars_size,
                               const pointmill_options* options, pointmill_buffer** sums,
                               pointmill_error** error) {
  return call(engine, options, sums, error, [&](Engine& mill, const CallOptions& chosen) {
    return new_buffer(mill.msm(group_named(group), bytes_of(points, points_size, "points"),
                               bytes_of(scalars, scalars_size, "scalars"), chosen.msm()));
  });
}

pointmill_status pointmill_ntt(pointmill_engine* engine, const char* group, const void* scalars,
                               size_t scalars_size, const pointmill_ntt_options* ntt_options,
                               const pointmill_options* options, pointmill_buffer** values,
                               pointmill_error** error) {
  return call(engine, options, values, error, [&](Engine& mill, const CallOptions& chosen) {
    return new_buffer(mill.ntt(group_named(group), bytes_of(scalars, scalars_size, "scalars"),
                               chosen.ntt(ntt_options)));
  });
}

pointmill_status pointmill_ntt_in_place(pointmill_engine* engine, const char* group, void* scalars,
                                        size_t scalars_size,
                                        const pointmill_ntt_options* ntt_options,
                                        const pointmill_options* options, pointmill_error** error) {
  return guarded(error, [&] {
    with_engine(engine, options, [&](Engine& mill, const CallOptions& chosen) {
      require_array(scalars, scalars_size, 1, "scalars");
      mill.ntt_in_place(group_named(group), {static_cast<std::uint8_t*>(scalars), scalars_size},
                        chosen.ntt(ntt_options));
    });
  });
}

pointmill_status pointmill_generate(pointmill_engine* engine, const char* group, uint64_t count,
                                    uint64_t seed, uint64_t bad_count,
                                    const pointmill_options* options, pointmill_buffer** points,
                                    pointmill_error** error) {
  return call(engine, options, points, error, [&](Engine& mill, const CallOptions& chosen) {
    return new_buffer(mill.generate(group_named(group), count,
                                    {.seed = seed, .bad = bad_count, .output = chosen.output()}));
  });
}

pointmill_status pointmill_generate_scalars(const char* group, uint64_t count, uint64_t seed,
                                            uint32_t distribution, pointmill_buffer** scalars,
                                            pointmill_error** error) {
  return producing(scalars, error, [&] {
    return new_buffer(
        generate_scalars(group_named(group), count, seed,
                         enumerator(distribution, Distribution::small, "distribution")));
  });
}
