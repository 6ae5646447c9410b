// The steps that treat each point of GLS254 by itself, for any target.
#pragma once

#include "kernels/small_characteristic/gls254/batch.hpp"
#include "kernels/small_characteristic/gls254/records.hpp"
#include "kernels/steps/stored_points.hpp"

namespace pointmill::kernels::inline PM_TARGET::binary {

template <class Target, class B>
class Gls254PointSteps final : public StoredPointSteps<Batch<Target, B>> {
  using StoredPointSteps<Batch<Target, B>>::run_;

 public:
  using StoredPointSteps<Batch<Target, B>>::StoredPointSteps;

  SubgroupFacts facts() const override { return {}; }
  /// The exact test reads one bit.
  Costs costs() const override { return {}; }

  Points generator() override { return run_.generator(); }

  void decode_resident(const u8* bytes, const PointFormat& format, const Points& out,
                       ReadStatus* statuses) override {
    const size_t count = out.size();
    const Records records{bytes, format.stride, count};
    Array<Element<B>> over_x;
    Solver solver;
    if (format.form == Form::compressed) {
      const auto x = run_.template for_packs<Element<B>>(count);
      over_x = run_.template for_packs<Element<B>>(count);
      run_.packs(count, AbscissaTask<B>{records, x.data()});
      run_.invert(x.data(), x.size(), over_x.data());
      solver = run_.table_solver();
    }
    run_.packs(count, ReadRecordsTask<B>{records, over_x.data(), solver, run_.data(out), statuses});
  }

  Bytes write(const Points& points, const PointFormat& format) override {
    if (format.form == Form::uncompressed) {
      Bytes records(points.size_bytes());
      queue().download(records.data(), points.data(), records.size());
      return records;
    }
    const Array<u8> records(queue(), points.size_bytes() / 2);
    run_.each(points.size(),
              CompressTask{run_.data(points), reinterpret_cast<Bits*>(records.data())});
    return records.download(queue());
  }

  Points multiply(const Points& points, ByteView integers) override {
    return run_.multiples(points, integers.first(points.size() * scalar_size));
  }

  Indices exact_test(const Points& points) override {
    const Array<u8> refused(queue(), points.size());
    run_.each(points.size(), SubgroupTask{run_.data(points), refused.data()});
    return run_.flagged(refused);
  }

  Indices tate_filter(const Points& /*points*/) override { return {}; }

 private:
  Queue& queue() const { return run_.queue(); }
};

}  // namespace pointmill::kernels::inline PM_TARGET::binary
