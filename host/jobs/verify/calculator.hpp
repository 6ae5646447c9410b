// Arithmetic on the few single points of a structure check.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "host/jobs/context.hpp"
#include "kernels/api/fr.hpp"

namespace pointmill::jobs {

/// A point of a pairing curve, as a record in `transfer_format`.
struct Point {
  Group group = Group::bls12_381_g1;
  Bytes record;

  static Point of(kernels::PointSteps& steps, Group group, const kernels::Points& one);
  /// Cuts records that lie back to back.
  static std::vector<Point> split(Group group, ByteView records);

  [[nodiscard]] bool is_infinity() const;
  [[nodiscard]] bool equals_up_to_sign(const Point& other) const;
  Point operator-() const;
  friend bool operator==(const Point&, const Point&) = default;
};

/// At least one point, all of one group, on the worker's device.
kernels::Points upload(kernels::Worker& worker, std::span<const Point> points);

struct Multiple {
  kernels::Fr factor;
  Point point;
};

/// Holds if the product of the pairings of these points, one by one, is 1.
struct PairingEquation {
  std::vector<Point> g1;
  std::vector<Point> g2;
};

/// b is the same multiple of a, in G1, as d is of c, in G2.
PairingEquation same_ratio(const Point& a, const Point& b, const Point& c, const Point& d);

/// Each call is a short job on the engine's back end.
class Calculator {
 public:
  explicit Calculator(Context& context) : context_(context) {}

  void run(const std::function<void(kernels::Worker&)>& work) const;

  [[nodiscard]] Point generator(Group group) const;
  /// Nothing for a record that is not a point of the subgroup.
  [[nodiscard]] std::vector<std::optional<Point>> read(Group group, ByteView records,
                                                       const PointFormat& format) const;
  /// These two take at least one term.
  [[nodiscard]] Point sum(const std::vector<Point>& terms) const;
  [[nodiscard]] Point combination(const std::vector<Multiple>& terms) const;

  /// The equations that do not hold, ascending.
  [[nodiscard]] kernels::Indices failing(const std::vector<PairingEquation>& equations) const;
  [[nodiscard]] bool holds(const PairingEquation& equation) const {
    return failing({equation}).empty();
  }

 private:
  Context& context_;
};

}  // namespace pointmill::jobs
