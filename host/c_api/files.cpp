// The C API's operations on files of points.
#include "host/c_api/call.hpp"
#include "host/c_api/results.hpp"
#include "pointmill/error.hpp"

using namespace pointmill;
using namespace pointmill::c_api;

namespace {

std::unique_ptr<PointFile> open_all(const char* path, const pointmill_file_options* options) {
  return open_points(path_of(path), point_file_options(options));
}

std::unique_ptr<PointFile> open_section(const char* path, const pointmill_file_options* options) {
  PointFileOptions chosen = point_file_options(options);
  chosen.single_section = true;
  chosen.points_only = true;
  return open_points(path_of(path), chosen);
}

Sink sink_of(pointmill_sink sink, void* user_data) {
  if (sink == nullptr) throw Error(ErrorKind::usage, "sink is NULL");
  return [=](ByteView records, std::size_t record_size) {
    if (!sink(user_data, records.data(), records.size(), record_size)) {
      throw Error(ErrorKind::cancelled, "the sink refused the output");
    }
  };
}

}  // namespace

pointmill_status pointmill_validate_file(pointmill_engine* engine, const char* path,
                                         const pointmill_file_options* file_options,
                                         const pointmill_options* options,
                                         pointmill_report** report, pointmill_error** error) {
  return call(engine, options, report, error, [&](Engine& mill, const CallOptions& chosen) {
    return new_report(mill.validate(*open_all(path, file_options), chosen.validate(file_options)));
  });
}

pointmill_status pointmill_convert_file(pointmill_engine* engine, const char* path,
                                        const pointmill_file_options* file_options,
                                        const pointmill_options* options, pointmill_sink sink,
                                        void* sink_data, pointmill_error** error) {
  return guarded(error, [&] {
    with_engine(engine, options, [&](Engine& mill, const CallOptions& chosen) {
      mill.convert(*open_all(path, file_options), sink_of(sink, sink_data), chosen.convert());
    });
  });
}

pointmill_status pointmill_msm_file(pointmill_engine* engine, const char* path,
                                    const pointmill_file_options* file_options, const void* scalars,
                                    size_t scalars_size, const pointmill_options* options,
                                    pointmill_buffer** sums, pointmill_error** error) {
  return call(engine, options, sums, error, [&](Engine& mill, const CallOptions& chosen) {
    return new_buffer(mill.msm(*open_section(path, file_options),
                               bytes_of(scalars, scalars_size, "scalars"), chosen.msm()));
  });
}

pointmill_status pointmill_prepare_file(pointmill_engine* engine, const char* path,
                                        const pointmill_file_options* file_options,
                                        const pointmill_options* options, pointmill_bases** bases,
                                        pointmill_error** error) {
  return call(engine, options, bases, error, [&](Engine& mill, const CallOptions& chosen) {
    return new pointmill_bases{mill.prepare(*open_section(path, file_options), chosen.prepare())};
  });
}
