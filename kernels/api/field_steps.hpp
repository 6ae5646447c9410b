// The steps on vectors over a curve's scalar field.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "kernels/api/fr.hpp"
#include "kernels/api/steps.hpp"

namespace pointmill::kernels {

/// Integers below r, of 32 bytes, little-endian, on every target.
using Scalars = Buffer<struct ReducedScalar>;

/// For `SumSteps::msm` on the same device, while `scalars` lives.
inline ScalarView view_of(const Scalars& scalars) {
  return {.data = reinterpret_cast<const std::uint8_t*>(scalars.data()),
          .count = scalars.size(),
          .format = {ScalarEncoding::little_endian, scalar_size},
          .on_device = true};
}

/// Row i has the entries `row_starts[i]` to `row_starts[i + 1] - 1` of `columns` and `values`.
struct SparseMatrix {
  Buffer<std::uint32_t> row_starts;
  Buffer<std::uint32_t> columns;
  Scalars values;
};

/// Evaluates `size` coefficients at shift root^i, for i from 0, or undoes that.
struct NttShape {
  std::size_t size = 1;     ///< A power of two, at most 2^31.
  Fr root;                  ///< Of order `size`.
  std::optional<Fr> shift;  ///< Not 0.
  bool inverse = false;
};

/// The tables of one shape, about 64 sqrt(size) bytes, resident like a `Buffer`.
struct NttPlan {
  unsigned passes = 0;
  std::shared_ptr<const void> tables;
};

/// The `index`th of `count` equal parts of some work.
struct Part {
  std::size_t index = 0;
  std::size_t count = 1;
};

enum class Operation : std::uint8_t { add, subtract, multiply };

/// Unless a step says otherwise, its vectors have the same size, and `out` may be one of its
/// inputs. No branch or address depends on a scalar's value, except on whether an upload's is below
/// r.
class FieldSteps : public Steps {
 public:
  static constexpr std::string_view kind = "field";

  virtual Scalars allocate(std::size_t count) = 0;  ///< Not initialised.
  virtual void zero(const Scalars& out) = 0;
  /// Reduces them. Returns the first that was r or above. Waits.
  virtual std::optional<std::size_t> upload(const ScalarView& from, const Scalars& out) = 0;
  /// Back to back. Waits.
  virtual void download(const Scalars& from, ScalarEncoding encoding,
                        std::span<std::uint8_t> out) = 0;
  /// A resident copy, for a `SparseMatrix`.
  virtual Buffer<std::uint32_t> upload_indices(std::span<const std::uint32_t> indices) = 0;

  /// out[i] = first ratio^i.
  virtual void powers(const Fr& first, const Fr& ratio, const Scalars& out) = 0;
  /// Uniform to within 2^-256. out[i] depends only on the key and on `first_position + i`.
  virtual void random(const Key& key, std::uint64_t first_position, const Scalars& out) = 0;
  /// out[i] = a[i] + b[i], a[i] - b[i] or a[i] b[i].
  virtual void combine(Operation operation, const Scalars& a, const Scalars& b,
                       const Scalars& out) = 0;
  /// out[i] = factor a[i] + addend.
  virtual void scale(const Scalars& a, const Fr& factor, const Fr& addend, const Scalars& out) = 0;
  /// In place. Zeros stay zeros.
  virtual void invert(const Scalars& values) = 0;
  /// out[i] = factor (row `first_row + i`) x. `x` has any size above every column, and is not
  /// `out`.
  virtual void multiply(const SparseMatrix& matrix, std::size_t first_row, const Scalars& x,
                        const Fr& factor, const Scalars& out) = 0;

  virtual NttPlan plan_ntt(const NttShape& shape) = 0;
  /// One part of one pass over `values`, which are whole vectors back to back. `scratch` is as
  /// large. Several workers of a device may share a pass; the next starts when all have waited.
  virtual void ntt_pass(const NttPlan& plan, unsigned pass, const Scalars& values,
                        const Scalars& scratch, Part part) = 0;

  /// Transforms each vector of `values` in place, from natural order to natural order.
  void ntt(const NttShape& shape, const Scalars& values) {
    const NttPlan plan = plan_ntt(shape);
    const Scalars scratch = allocate(values.size());
    for (unsigned pass = 0; pass < plan.passes; ++pass) ntt_pass(plan, pass, values, scratch, {});
  }
};

}  // namespace pointmill::kernels
