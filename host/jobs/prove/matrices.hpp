// A circuit's matrices A and B, in blocks that can be streamed or kept on a device.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "host/formats/io/byte_stream.hpp"
#include "host/scheduler/resident_job.hpp"
#include "kernels/api/field_steps.hpp"

namespace pointmill::jobs {

/// Some entries of one matrix, as in `kernels::SparseMatrix`. The matrix is the sum of its blocks,
/// which share few rows if the file is sorted, as those of snarkjs are.
struct MatrixBlock {
  unsigned matrix = 0;  ///< 0 for A, 1 for B.
  std::size_t first_row = 0;
  kernels::Indices row_starts;
  kernels::Indices columns;
  Bytes values;  ///< Times 2^512, little-endian.
};

struct ResidentBlock {
  unsigned matrix = 0;
  std::size_t first_row = 0;
  kernels::SparseMatrix entries;
};

/// Reads those of a `.zkey`, in blocks of about `entries` each.
void read_matrices(const formats::ByteStream& zkey, std::size_t entries,
                   const std::function<void(MatrixBlock)>& receive);

ResidentBlock upload(kernels::Worker& worker, Group group, const MatrixBlock& block);

/// Adds the block times `wires` to `sum`. That and `scratch` have a scalar for each row.
void add_product(scheduler::ResidentJob& job, Group group, const ResidentBlock& block,
                 const kernels::Scalars& wires, const kernels::Scalars& sum,
                 const kernels::Scalars& scratch);

}  // namespace pointmill::jobs
