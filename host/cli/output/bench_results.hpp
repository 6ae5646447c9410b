// What `bench` prints.
#pragma once

#include <span>

#include "host/cli/bench/measurement.hpp"

namespace pointmill::cli {

void print_result_as_json(const Measurement& measurement);
void print_results_as_json(std::span<const Measurement> all);
void print_results_as_table(std::span<const Measurement> all);

}  // namespace pointmill::cli
