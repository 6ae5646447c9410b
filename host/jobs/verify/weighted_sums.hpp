// Weighted sums over slices of a file, all computed in the pass that validates its points.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "host/formats/structure.hpp"
#include "host/jobs/validate/point_pass.hpp"
#include "host/jobs/verify/calculator.hpp"
#include "kernels/api/field_steps.hpp"

namespace pointmill::jobs {

/// Fills `out` with the weights of a slice's points from its point `first`, on any worker.
using Weights =
    std::function<void(kernels::FieldSteps&, std::uint64_t first, const kernels::Scalars& out)>;

/// start, start ratio, start ratio^2 and so on.
Weights power_weights(const kernels::Fr& start, const kernels::Fr& ratio);

/// Independent secret integers of `bytes` bytes, at most 31, that can be read in any order.
struct RandomVector {
  kernels::Key key;
  std::size_t bytes;

  /// Little-endian.
  [[nodiscard]] std::array<std::uint8_t, scalar_size> operator[](std::uint64_t index) const;
  [[nodiscard]] Weights from(std::uint64_t start) const;
};

class WeightedSums {
 public:
  /// Gives a sum, once all the points of its slice have been read.
  using Total = std::function<Point()>;
  /// Takes records in `transfer_format` on the calling thread, in the order of the file.
  using Reader = std::function<void(std::uint64_t first, ByteView records)>;

  explicit WeightedSums(Context& context) : context_(context) {}

  Total add(formats::Slice slice, Weights weights);
  void add_reader(formats::Slice slice, Reader reader);

  /// A pass over the whole file that also computes the sums, unless it finds a bad point.
  [[nodiscard]] PointPass pass(const Checks& checks);
  /// Computes them by validating only their slices. Returns the report of the first pass that
  /// finds a bad point, which is the only one that it lists.
  std::optional<Report> compute(const formats::StructuredFile& file, unsigned soundness_bits,
                                bool reports_progress = false);

 private:
  struct Request {
    formats::Slice slice;
    Weights weights;
    Reader reader;
    std::vector<Point> parts;
    std::uint64_t covered = 0;
  };

  scheduler::Merge consume(kernels::Worker& worker, const ValidPoints& valid);

  Context& context_;
  std::deque<Request> requests_;
};

}  // namespace pointmill::jobs
