// Results in the form that a C caller reads and frees.
#pragma once

#include "pointmill/pointmill.h"
#include "pointmill/report.hpp"
#include "pointmill/secrets.hpp"
#include "pointmill/types.hpp"

namespace pointmill::c_api {

pointmill_buffer* new_buffer(Bytes bytes);
pointmill_buffer* new_buffer(SecretBytes bytes);
pointmill_report* new_report(Report given);
pointmill_invalid_point c_point(const InvalidPoint& point);

}  // namespace pointmill::c_api
