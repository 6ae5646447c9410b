// The steps that treat each point of a ternary curve by itself, for any target.
#pragma once

#include "kernels/small_characteristic/ternary/codec.hpp"
#include "kernels/small_characteristic/ternary/hash_steps.hpp"
#include "kernels/steps/stored_points.hpp"

namespace pointmill::kernels::inline PM_TARGET::ternary {

template <TernaryLanes F>
struct MultiplyTask {
  const StoredPoint<typename F::Curve>* points;
  const u8* integers;
  size_t count;
  StoredPoint<typename F::Curve>* out;

  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, count);
    Natural factors[F::width];
    for (unsigned lane = 0; lane < F::width; ++lane) {
      factors[lane] = {integers + (pack[lane] * scalar_size), scalar_size};
    }
    store(multiple(load<F>(points, pack), factors, scalar_size), out, pack);
  }
};

/// Lists each point outside the subgroup, and leaves `no_entry` for the others.
template <TernaryLanes F>
struct TestTask {
  const StoredPoint<typename F::Curve>* points;
  size_t count;
  u32* refused;

  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, count);
    const Mask<F> passed = in_subgroup(load<F>(points, pack));
    for (unsigned lane = 0; lane < F::width; ++lane) {
      refused[pack[lane]] = passed[lane] ? no_entry : static_cast<u32>(pack[lane]);
    }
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
    return {.cofactor_is_one = Curve::cofactor == 1, .cofactor_is_odd = true};
  }

  /// There are no buckets, so the unit is an addition of points.
  Costs costs() const override { return {.exact_test = 11, .lanes = Target::tuning.busy_items}; }

  Points generator() override {
    return HashStepsOn<Target, Curve>(run_.queue())
        .hash({{}, {0}}, generator_dst, Map::map3group, Construction::random_oracle);
  }

  void decode_resident(const u8* records, const PointFormat& format, const Points& out,
                       ReadStatus* statuses) override {
    const Array<const u64> solver = run_.solver();
    run_.packs(out.size(), ReadTask<F>{records, format.stride, is_compressed(format), solver.data(),
                                       out.size(), Run::data(out), statuses});
  }

  Bytes write(const Points& points, const PointFormat& format) override {
    const bool compressed = is_compressed(format);
    const Array<u8> bytes(run_.queue(),
                          points.size() * (head_size<Curve>(compressed) + Curve::element_size));
    run_.each(points.size(), WriteTask<Curve>{Run::data(points), compressed, bytes.data()});
    return bytes.download(run_.queue());
  }

  Points multiply(const Points& points, ByteView integers) override {
    const Array<const u8> bytes(run_.queue(), integers);
    const Points out = run_.allocate(points.size());
    run_.packs(out.size(),
               MultiplyTask<F>{Run::data(points), bytes.data(), out.size(), Run::data(out)});
    return out;
  }

  Indices exact_test(const Points& points) override {
    if constexpr (Curve::cofactor == 1) {
      return {};
    } else {
      const Array<u32> list(run_.queue(), points.size());
      run_.packs(list.size(), TestTask<F>{Run::data(points), list.size(), list.data()});
      Indices refused = list.download(run_.queue());
      std::erase(refused, no_entry);
      return refused;
    }
  }

  Indices tate_filter(const Points& /*points*/) override { return {}; }

 private:
  static bool is_compressed(const PointFormat& format) {
    return format.encoding == Encoding::ternary_compressed;
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET::ternary
