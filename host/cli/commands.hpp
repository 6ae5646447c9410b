// The commands. Each prints its own results, and throws `Error` for main to report.
#pragma once

#include <cstdint>

#include "host/cli/options.hpp"

namespace pointmill::cli {

enum class ExitCode : std::uint8_t { done, invalid_points, bad_input, failure };

using Command = ExitCode (*)(const Options&);

ExitCode run_info(const Options& options);
ExitCode run_validate(const Options& options);
ExitCode run_hash(const Options& options);
ExitCode run_map(const Options& options);
ExitCode run_generators(const Options& options);
ExitCode run_decode(const Options& options);
ExitCode run_encode(const Options& options);
ExitCode run_convert(const Options& options);
ExitCode run_keygen(const Options& options);
ExitCode run_msm(const Options& options);
ExitCode run_ternary(const Options& options);
ExitCode run_generate(const Options& options);
ExitCode run_bench(const Options& options);
ExitCode run_demo(const Options& options);

}  // namespace pointmill::cli
