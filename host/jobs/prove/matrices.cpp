#include "host/jobs/prove/matrices.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "host/formats/containers/snarkjs/groth16_key.hpp"

namespace pointmill::jobs {
namespace {

/// A counting sort by row. There is at least one entry.
MatrixBlock sorted_block(std::span<const formats::Coefficient> entries) {
  const auto [lowest, highest] =
      std::ranges::minmax_element(entries, {}, &formats::Coefficient::constraint);
  MatrixBlock block{.matrix = lowest->matrix,
                    .first_row = lowest->constraint,
                    .row_starts = kernels::Indices(highest->constraint - lowest->constraint + 2),
                    .columns = kernels::Indices(entries.size()),
                    .values = Bytes(entries.size() * scalar_size)};
  for (const formats::Coefficient& entry : entries) {
    ++block.row_starts[entry.constraint - block.first_row];
  }
  std::partial_sum(block.row_starts.begin(), block.row_starts.end(), block.row_starts.begin());
  for (const formats::Coefficient& entry : entries) {
    const std::size_t at = --block.row_starts[entry.constraint - block.first_row];
    block.columns[at] = entry.wire;
    std::ranges::copy(entry.value, &block.values[at * scalar_size]);
  }
  return block;
}

}  // namespace

void read_matrices(const formats::ByteStream& zkey, std::size_t entries,
                   const std::function<void(MatrixBlock)>& receive) {
  std::array<std::vector<formats::Coefficient>, 2> waiting;
  const auto flush = [&](std::vector<formats::Coefficient>& of_matrix) {
    if (!of_matrix.empty()) receive(sorted_block(of_matrix));
    of_matrix.clear();
  };
  formats::Groth16Key(zkey).read_coefficients([&](std::span<const formats::Coefficient> read) {
    for (const formats::Coefficient& entry : read) {
      waiting[entry.matrix].push_back(entry);
      if (waiting[entry.matrix].size() == entries) flush(waiting[entry.matrix]);
    }
  });
  std::ranges::for_each(waiting, flush);
}

ResidentBlock upload(kernels::Worker& worker, Group group, const MatrixBlock& block) {
  auto& steps = worker.steps<kernels::FieldSteps>(group);
  const kernels::Scalars values = steps.allocate(block.columns.size());
  steps.upload({block.values.data(), values.size(), {ScalarEncoding::little_endian, scalar_size}},
               values);
  return {block.matrix,
          block.first_row,
          {steps.upload_indices(block.row_starts), steps.upload_indices(block.columns), values}};
}

void add_product(scheduler::ResidentJob& job, Group group, const ResidentBlock& block,
                 const kernels::Scalars& wires, const kernels::Scalars& sum,
                 const kernels::Scalars& scratch) {
  constexpr double nanoseconds_for_entry = 30;
  const kernels::Fr over_radix = kernels::Fr::read(group, std::array<std::uint8_t, scalar_size>{1},
                                                   ScalarEncoding::montgomery);
  const std::size_t rows = block.entries.row_starts.size() - 1;
  const double entries =
      static_cast<double>(block.entries.values.size()) / static_cast<double>(rows);
  job.spread(rows, (entries + 1) * nanoseconds_for_entry,
             [&](kernels::Worker& worker, std::size_t first, std::size_t count) {
               auto& steps = worker.steps<kernels::FieldSteps>(group);
               const kernels::Scalars product = scratch.slice(first, count);
               const kernels::Scalars part = sum.slice(block.first_row + first, count);
               steps.multiply(block.entries, first, wires, over_radix * over_radix, product);
               steps.combine(kernels::Operation::add, part, product, part);
             });
}

}  // namespace pointmill::jobs
