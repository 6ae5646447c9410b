// The steps that treat each point by itself, for any target and group.
#pragma once

#include "kernels/math/codec/read.hpp"
#include "kernels/math/codec/write.hpp"
#include "kernels/math/subgroup/exact.hpp"
#include "kernels/math/subgroup/tate.hpp"
#include "kernels/steps/runner.hpp"
#include "kernels/steps/stored_points.hpp"

namespace pointmill::kernels::inline PM_TARGET {

template <class F, class Curve>
struct MultiplyTask {
  const StoredAffine<Curve>* points;
  const u8* integers;
  size_t count;
  StoredJacobian<Curve>* out;

  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, count);
    const auto bit_of = [&](unsigned lane, unsigned bit) {
      return (integers[((pack[lane] + 1) * scalar_size) - 1 - (bit / 8)] >> (bit % 8)) & 1;
    };
    store_point(multiple_var<Curve>(load_point(points, pack), 8 * scalar_size, bit_of), out, pack);
  }
};

enum class Test : u8 { exact, tate };

template <class F, class Curve, Test Which>
struct TestTask {
  const StoredAffine<Curve>* points;
  size_t count;
  u8* refused;

  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, count);
    const Affine<F> p = load_point(points, pack);
    Mask<F> passed = p.infinity;
    if (!all(passed)) {
      if constexpr (Which == Test::exact) {
        passed = in_subgroup_var<Curve>(p);
      } else {
        passed = passes_tate_filter_var<Curve>(p);
      }
    }
    for (unsigned lane = 0; lane < F::width; ++lane) refused[pack[lane]] = !passed[lane];
  }
};

template <class Target, class Curve>
class PointStepsOn final : public StoredPointSteps<Runner<Target, Curve>> {
  using StoredPointSteps<Runner<Target, Curve>>::run_;
  using Run = Runner<Target, Curve>;
  using F = typename Run::F;

 public:
  using StoredPointSteps<Runner<Target, Curve>>::StoredPointSteps;

  SubgroupFacts facts() const override {
    return {Curve::cofactor_is_one, Curve::cofactor_is_odd, Curve::tate_coefficient_bits};
  }

  /// From counts of field multiplications.
  Costs costs() const override {
    constexpr Tuning tuning = Target::tuning;
    constexpr double exponentiation = Modulus<typename Curve::Prime>::bits;
    constexpr double exponentiations[] = {0, 1.5, 2.15};  // by TateFilter
    return {.exact_test = exact_test_products<Curve>() / tuning.products,
            .tate_filter = exponentiation *
                           exponentiations[static_cast<size_t>(Curve::tate_filter)] /
                           tuning.products,
            .bucket = tuning.returned_bucket,
            .call = tuning.call,
            .lanes = tuning.busy_items};
  }

  Points generator() override { return run_.template points_from<Curve::generator>(); }

  void decode_resident(const u8* records, const PointFormat& format, const Points& out,
                       ReadStatus* statuses) override {
    run_.packs(out.size(), ReadTask<F, Curve>{records, layout_of<Curve>(format), out.size(),
                                              Run::data(out), statuses});
  }

  Bytes write(const Points& points, const PointFormat& format) override {
    Layout layout = layout_of<Curve>(format);
    layout.stride = record_size<Curve>(layout);
    const Array<u8> bytes(run_.queue(), points.size() * layout.stride);
    run_.packs(points.size(),
               WriteTask<F, Curve>{Run::data(points), points.size(), layout, bytes.data()});
    return bytes.download(run_.queue());
  }

  Points multiply(const Points& points, ByteView integers) override {
    const Array<const u8> bytes(run_.queue(), integers);
    const Array<typename Run::Projective> products(run_.queue(), points.size());
    run_.packs(points.size(), MultiplyTask<F, Curve>{Run::data(points), bytes.data(), points.size(),
                                                     products.data()});
    return run_.to_affine(products);
  }

  Indices exact_test(const Points& points) override {
    if constexpr (Curve::cofactor_is_one) {
      return {};
    } else {
      return test<Test::exact>(points);
    }
  }

  Indices tate_filter(const Points& points) override {
    if constexpr (Curve::tate_filter == TateFilter::none) {
      return {};
    } else {
      return test<Test::tate>(points);
    }
  }

 private:
  template <Test Which>
  Indices test(const Points& points) {
    const Array<u8> refused(run_.queue(), points.size());
    run_.packs(points.size(),
               TestTask<F, Curve, Which>{Run::data(points), points.size(), refused.data()});
    return run_.flagged(refused);
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
