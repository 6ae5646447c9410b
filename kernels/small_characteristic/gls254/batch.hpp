// What the steps of GLS254 share: launching tasks over packs, shared inversions and the solver's
// table.
#pragma once

#include "kernels/small_characteristic/gls254/inversion.hpp"
#include "kernels/small_characteristic/gls254/multiples.hpp"
#include "kernels/small_characteristic/gls254/quadratic.hpp"
#include "kernels/steps/launcher.hpp"

namespace pointmill::kernels::inline PM_TARGET::binary {

/// `B` is the subfield in the lanes of `Target`.
template <class Target, class B>
class Batch : public Launcher<Target, B, StoredPoint> {
  using Base = Launcher<Target, B, StoredPoint>;

 public:
  using Sums = Array<LambdaProjective<B>>;

  using Base::allocate;
  using Base::Base;
  using Base::data;
  using Base::each;
  using Base::packs;
  using Base::queue;

  /// Room for a `T` for each pack of `count` items.
  template <class T>
  Array<T> for_packs(size_t count) const {
    return {queue(), Pack<B>::count_for(count)};
  }

  /// Inverts `in[0]`, `in[stride]` and so on, `pack_count` of them.
  void invert(const Element<B>* in, size_t pack_count, Element<B>* out, size_t stride = 1) const {
    // A target whose lanes are threads is no quicker with fewer chains than run in step.
    const size_t fewest = B::width == 1 ? std::min(pack_count, size_t{Target::tuning.lanes}) : 0;
    const size_t chains = std::max(fewest, divide_up(pack_count, Target::tuning.inversion_chain));
    each(chains, InvertTask<B>{in, stride, out, pack_count, chains});
  }

  void invert_z(const Sums& sums, size_t count, const Array<Element<B>>& out) const {
    if (count == 0) return;
    invert(&sums.data()->z, Pack<B>::count_for(count), out.data(),
           sizeof(LambdaProjective<B>) / sizeof(Element<B>));
  }

  /// Ends a step with `count` points, in affine form. `over_z` is scratch.
  Points finish(const Sums& sums, size_t count, const Array<Element<B>>& over_z) const {
    const Points points = allocate(count);
    invert_z(sums, count, over_z);
    packs(count, AffineTask<B>{sums.data(), over_z.data(), count, data(points)});
    return points;
  }

  Points generator() const {
    const Points point = allocate(1);
    const auto resident = queue().share(Gls254::generator.data(), sizeof(StoredPoint));
    queue().copy(point.data(), resident.get(), sizeof(StoredPoint));
    return point;
  }

  /// Each integer times its own point, or times the only point.
  Points multiples(const Points& points, ByteView integers) const {
    const size_t count = integers.size() / scalar_size;
    const Array<const u8> resident(queue(), integers);
    const Sums sums = for_packs<LambdaProjective<B>>(count);
    const size_t stride = points.size() == 1 ? 0 : 1;
    packs(count, MultiplesTask<B>{data(points), stride, resident.data(), count, sums.data()});
    return finish(sums, count, for_packs<Element<B>>(count));
  }

  /// Makes the table, 64 KiB, at its first call.
  Solver table_solver() {
    if (table_.size() == 0) {
      const Array<Bits> basis(queue(), Solver::argument_bits);
      const Array<Bits> table(queue(), Solver::table_size);
      packs(basis.size(), SolverBasisTask<B>{basis.data()});
      each(table.size(), SolverTableTask{basis.data(), table.data()});
      table_ = table;
    }
    return {table_.data()};
  }

 private:
  Array<Bits> table_;
};

}  // namespace pointmill::kernels::inline PM_TARGET::binary
