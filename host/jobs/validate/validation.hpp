// Jobs that validate points and, if all are valid, may write them in another form.
#pragma once

#include "host/jobs/validate/point_pass.hpp"

namespace pointmill::jobs {

Report validate(Context& context, PointQueue points, const Checks& checks);
void convert(Context& context, PointQueue points, const Sink& sink, const ConvertOptions& options);
void encode(Context& context, PointQueue points, const Sink& sink, const EncodeOptions& options);

}  // namespace pointmill::jobs
