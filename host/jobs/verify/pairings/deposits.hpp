// Checks Ethereum's deposits as its consensus layer does.
#pragma once

#include <span>

#include "host/formats/structure.hpp"
#include "host/jobs/validate/point_queue.hpp"

namespace pointmill::jobs {

/// The whole report on a file of deposits, whose keys and then signatures are `points`. A signature
/// that fails is an invalid point, and a wrong root or network name is a problem.
Report validate_deposits(Context& context, PointQueue& points,
                         std::span<const formats::DepositRecord> deposits, const Checks& checks);

}  // namespace pointmill::jobs
