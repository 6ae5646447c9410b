// The steps that treat each point of GLS254 by itself, for any target.
#pragma once

#include "kernels/binary/batch.hpp"
#include "kernels/binary/records.hpp"
#include "kernels/steps/point_steps.hpp"

namespace pointmill::kernels::inline PM_TARGET::binary {

template <class Target, class B>
class Gls254PointSteps final : public PointSteps {
 public:
  explicit Gls254PointSteps(Queue& queue) : batch_(queue) {}

  SubgroupFacts facts() const override { return {}; }
  /// The exact test reads one bit.
  Costs costs() const override { return {}; }

  Points allocate(size_t count) override { return batch_.finish(batch_.allocate(count)); }

  void copy(const Points& from, const Points& to) override {
    queue().copy(to.data(), from.data(), from.size_bytes());
    queue().finish();
  }

  Points gather(const Points& points, std::span<const u32> indices) override {
    const Array<const u32> list(queue(), indices);
    const Points out = batch_.allocate(list.size());
    batch_.each(list.size(),
                GatherTask<StoredPoint>{batch_.data(points), list.data(), batch_.data(out)});
    return batch_.finish(out);
  }

  void erase(const Points& points, std::span<const u32> indices) override {
    const Array<const u32> list(queue(), indices);
    batch_.each(list.size(), EraseTask<StoredPoint>{batch_.data(points), list.data()});
    queue().finish();
  }

  Points generator() override { return batch_.generator(); }

  std::vector<ReadStatus> read(ByteView bytes, const PointFormat& format,
                               const Points& out) override {
    const size_t count = out.size();
    const Array<const u8> resident(queue(), bytes);
    const Array<ReadStatus> statuses(queue(), count);
    const Records records{resident.data(), format.stride, count};
    Array<Element<B>> over_x;
    Solver solver;
    if (format.form == Form::compressed) {
      const auto x = batch_.template for_packs<Element<B>>(count);
      over_x = batch_.template for_packs<Element<B>>(count);
      batch_.packs(count, AbscissaTask<B>{records, x.data()});
      batch_.invert(x.data(), x.size(), over_x.data());
      solver = batch_.table_solver();
    }
    batch_.packs(count, ReadRecordsTask<B>{records, over_x.data(), solver, batch_.data(out),
                                           statuses.data()});
    return statuses.download(queue());
  }

  Bytes write(const Points& points, const PointFormat& format) override {
    if (format.form == Form::uncompressed) {
      Bytes records(points.size_bytes());
      queue().download(records.data(), points.data(), records.size());
      return records;
    }
    const Array<u8> records(queue(), points.size_bytes() / 2);
    batch_.each(points.size(),
                CompressTask{batch_.data(points), reinterpret_cast<Bits*>(records.data())});
    return records.download(queue());
  }

  Points multiply(const Points& points, ByteView integers) override {
    return batch_.multiples(points, integers.first(points.size() * scalar_size));
  }

  Indices exact_test(const Points& points) override {
    const Array<u8> refused(queue(), points.size());
    batch_.each(points.size(), SubgroupTask{batch_.data(points), refused.data()});
    Indices outside;
    u32 index = 0;
    for (const u8 verdict : refused.download(queue())) {
      if (verdict != 0) outside.push_back(index);
      ++index;
    }
    return outside;
  }

  Indices tate_filter(const Points& /*points*/) override { return {}; }

 private:
  Queue& queue() const { return batch_.queue(); }

  Batch<Target, B> batch_;
};

}  // namespace pointmill::kernels::inline PM_TARGET::binary
