// The steps of bench/gpu/report. Each prints a Markdown table, row by row, so that a step that is
// cut short leaves what it had. A wrong result is thrown.
#pragma once

#include <cstddef>
#include <iostream>
#include <span>
#include <string>
#include <vector>

#include "host/cli/output/text.hpp"
#include "pointmill/types.hpp"

namespace pointmill::bench {

/// Times the work of each goal on 2^log2n points of BLS12-381's G1, with the goal beside it. This
/// and the next two write the points to a file in `folder`.
void print_goals(unsigned log2n, const std::string& folder);

/// One row of those, with the processor's cores in place of a GPU.
void print_serial_part(unsigned log2n, const std::string& folder);

/// Times the same work at several values of each tuning constant, and names the best.
void print_tuning(unsigned log2n, const std::string& folder);

/// Runs each operation on CUDA and on the processor, on up to 2^log2n items, and compares.
void check_agreement(std::span<const Group> groups, unsigned log2n);

/// Times each operation on CUDA, on up to 2^log2n items. Under a simulator it runs the same, and
/// prints no time.
void print_timings(std::span<const Group> groups, unsigned log2n);

/// 2^(log2n - less), and at least 1.
inline std::size_t smaller_count(unsigned log2n, unsigned less) {
  return std::size_t{1} << (log2n > less ? log2n - less : 0);
}

inline void print_row(const cli::Row& cells) {
  std::cout << "| " << cli::join(cells, " | ") << " |\n" << std::flush;
}

inline void print_header(const cli::Row& cells) {
  print_row(cells);
  print_row(cli::Row(cells.size(), "---"));
}

}  // namespace pointmill::bench
