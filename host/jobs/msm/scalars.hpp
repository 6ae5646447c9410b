// A caller's scalars, wherever they are, as the MSM step takes them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "kernels/api/worker.hpp"
#include "pointmill/options.hpp"
#include "pointmill/sources.hpp"

namespace pointmill::jobs {

/// Refers to the caller's memory or source. Any thread may read it.
class Scalars {
 public:
  Scalars(ByteView buffer, const ScalarOptions& options);
  Scalars(const DeviceScalars& scalars, int device, const ScalarOptions& options);
  explicit Scalars(const ScalarSource& source);

  [[nodiscard]] std::uint64_t size() const { return view_.count; }
  [[nodiscard]] ScalarEncoding encoding() const { return view_.format.encoding; }
  [[nodiscard]] std::string name() const { return source_ == nullptr ? "input" : source_->name(); }
  [[nodiscard]] bool on_device() const { return view_.on_device; }

  /// `count` from `first` with no copy, if a worker of the device `ordinal` can reach them.
  [[nodiscard]] std::optional<kernels::ScalarView> in_place(std::uint64_t first, std::size_t count,
                                                            int ordinal) const;

  /// Fills `out` with those from `first`, back to back.
  void read(std::uint64_t first, std::span<std::uint8_t> out) const;

  /// The same with the row of `row_length` from `row_start` in bit-reversed order.
  void read_reversed(std::uint64_t row_start, std::uint64_t row_length, std::uint64_t first,
                     std::span<std::uint8_t> out) const;

  /// The first whose bytes are r or above, or `size()`.
  [[nodiscard]] std::uint64_t first_unreduced(Group group) const;

 private:
  kernels::ScalarView view_;
  int device_ = -1;
  const ScalarSource* source_ = nullptr;
};

}  // namespace pointmill::jobs
