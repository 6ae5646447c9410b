// The whole public C++ API.
#pragma once

#include "pointmill/engine.hpp"
#include "pointmill/error.hpp"
#include "pointmill/files.hpp"
#include "pointmill/forms.hpp"
#include "pointmill/job_queue.hpp"
#include "pointmill/options.hpp"
#include "pointmill/prover.hpp"
#include "pointmill/report.hpp"
#include "pointmill/secrets.hpp"
#include "pointmill/shards.hpp"
#include "pointmill/sources.hpp"
#include "pointmill/suites.hpp"
#include "pointmill/system.hpp"
#include "pointmill/ternary.hpp"
#include "pointmill/trace.hpp"
#include "pointmill/types.hpp"
