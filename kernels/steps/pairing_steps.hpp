// The pairing's steps, for any target and curve.
//
// A stored value is its twelve residues. A target that reads another's, under its own radix, sees
// it times a constant of Fp, which the final exponentiation removes. So values need no conversion.
#pragma once

#include "kernels/math/pairing/gnark_lines.hpp"
#include "kernels/steps/launcher.hpp"
#include "kernels/steps/registry.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// The bundles in a pack's lanes. Bundle b is the items from `bounds[b]` to `bounds[b + 1]`.
template <class F>
class BundleLanes {
 public:
  PM_FN BundleLanes(const u32* bounds, const Pack<F>& pack) {
    for (unsigned lane = 0; lane < F::width; ++lane) {
      first_[lane] = bounds[pack[lane]];
      size_[lane] = bounds[pack[lane] + 1] - first_[lane];
      depth_ = size_[lane] > depth_ ? size_[lane] : depth_;
    }
  }

  /// The size of the largest.
  PM_FN u32 depth() const { return depth_; }

  /// Gives each lane its item `k`. Returns the lanes that have none, which get the list's first.
  PM_FN Mask<F> items(u32 k, u32 (&index)[F::width]) const {
    return Mask<F>::where([&](unsigned lane) {
      index[lane] = k < size_[lane] ? first_[lane] + k : 0;
      return k >= size_[lane];
    });
  }

 private:
  u32 first_[F::width];
  u32 size_[F::width];
  u32 depth_ = 0;
};

/// One value for each bundle of pairs.
template <class Fp, class Pairing>
struct MillerTask {
  using F = Fp12<Pairing, Fp>;

  const StoredAffine<typename Pairing::G1>* g1;
  const StoredAffine<typename Pairing::G2>* g2;
  const u32* bounds;
  size_t count;
  MillerPair<Pairing, Fp>* scratch;  ///< `bundle_size` for each pack.
  size_t bundle_size;
  Stored<F>* out;

  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, count);
    const BundleLanes<F> bundles(bounds, pack);
    MillerPair<Pairing, Fp>* const pairs = scratch + (number * bundle_size);
    PM_NO_UNROLL
    for (u32 k = 0; k < bundles.depth(); ++k) {
      u32 index[F::width];
      const Mask<F> idle = bundles.items(k, index);
      new (pairs + k) MillerPair<Pairing, Fp>(
          load_point<Fp>([&](unsigned lane) { return g1 + index[lane]; }),
          load_point<Fp2<Fp>>([&](unsigned lane) { return g2 + index[lane]; }), idle);
    }
    store_value(miller_loops(pairs, bundles.depth()), out, pack);
  }
};

/// The product of each bundle of values.
template <class F>
struct ProductTask {
  const Stored<F>* values;
  const u32* bounds;
  size_t count;
  Stored<F>* out;

  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, count);
    const BundleLanes<F> bundles(bounds, pack);
    F product = unit_value<F>();
    PM_NO_UNROLL
    for (u32 k = 0; k < bundles.depth(); ++k) {
      u32 index[F::width];
      const Mask<F> idle = bundles.items(k, index);
      product = select(idle, product, product * load_value<F>(values, index));
    }
    store_value(product, out, pack);
  }
};

/// Writes the results as plain integers.
template <class F, class Pairing>
struct FinalExponentiationTask {
  const Stored<F>* values;
  size_t count;
  Stored<F>* out;

  PM_FN void operator()(size_t number) const {
    using Fp = typename F::Base;
    const Pack<F> pack(number, count);
    u32 index[F::width];
    for (unsigned lane = 0; lane < F::width; ++lane) index[lane] = static_cast<u32>(pack[lane]);
    F f = load_value<F>(values, index);
    final_exponentiation<Pairing>(f);
    store_value(f, out, pack);
    PM_NO_UNROLL
    for (unsigned k = 0; k < F::degree; ++k) {
      const auto at = [&](unsigned lane) { return &out[pack[lane]].c[k]; };
      (Fp::gather(at) * residue_power_of_two<Fp, 0>()).scatter(at, Mask<F>::every());
    }
  }
};

/// Rewrites residues under the radix of the `scalar` target.
template <class Fp>
struct ToScalarRadixTask {
  const Stored<Fp>* in;
  size_t count;
  Stored<Fp>* out;

  PM_FN void operator()(size_t number) const {
    const Pack<Fp> pack(number, count);
    store(load<Fp>([&](unsigned lane) { return in + pack[lane]; }) *
              residue_power_of_two<Fp, 64 * Stored<Fp>::words>(),
          [&](unsigned lane) { return out + pack[lane]; });
  }
};

template <class Target, class Pairing>
class PairingStepsOn final : public PairingSteps {
  using G1 = typename Pairing::G1;
  using G2 = typename Pairing::G2;
  using Fp = FieldOf<Target, G1>;
  using F = Fp12<Pairing, Fp>;
  using Value = Stored<F>;

  static constexpr size_t busy_items = Target::tuning.busy_items;
  static constexpr bool on_processor = busy_items == Fp::width;
  /// A pack of vector lanes takes about as long as a quarter of its items would one by one, so
  /// fewer than these go to the `scalar` target.
  static constexpr bool has_vectors = Fp::width > 1;
  static constexpr size_t most_for_scalar = Fp::width / 4;

 public:
  explicit PairingStepsOn(Queue& queue) : run_(queue) {
    if constexpr (has_vectors) {
      for (const Registration& row : registrations()) {
        if (row.target == TargetId::scalar && row.group == Pairing::group && row.kind == kind) {
          scalar_ = row.make(queue);
        }
      }
    }
  }

  PairingValues miller_loops(const Points& g1, const Points& g2, RunEnds ends) override {
    if constexpr (has_vectors) {
      if (g1.size() <= most_for_scalar) {
        return scalar().miller_loops(for_scalar(g1), for_scalar(g2), ends);
      }
    }
    const size_t bundle_size = quickest_bundle_size(ends);
    const Bundles bundles(ends, bundle_size);
    const Array<const u32> bounds(run_.queue(), bundles.bounds);
    const PairingValues values = allocate(bundles.count());

    // Launches are short, so that scratch memory stays in the cache and a job can be cancelled.
    constexpr size_t launch_bundles = on_processor ? busy_items : 8 * busy_items;
    const Array<MillerPair<Pairing, Fp>> scratch(
        run_.queue(), bundle_size * Pack<F>::count_for(std::min(launch_bundles, values.size())));
    for (size_t first = 0; first < values.size(); first += launch_bundles) {
      const size_t count = std::min(launch_bundles, values.size() - first);
      run_.packs(count,
                 MillerTask<Fp, Pairing>{points<G1>(g1), points<G2>(g2), bounds.data() + first,
                                         count, scratch.data(), bundle_size, data(values) + first});
    }
    return values.size() == ends.size() ? values : products(values, bundles.run_ends);
  }

  PairingValues products(const PairingValues& values, RunEnds ends) override {
    constexpr size_t bundle_size = 4;
    const Bundles bundles(ends, bundle_size);
    const Array<const u32> bounds(run_.queue(), bundles.bounds);
    const PairingValues out = allocate(bundles.count());
    run_.packs(out.size(), ProductTask<F>{data(values), bounds.data(), out.size(), data(out)});
    return out.size() == ends.size() ? out : products(out, bundles.run_ends);
  }

  Indices not_one(const PairingValues& values) override {
    const Bytes results = snarkjs_values(values);
    u8 one[sizeof(Value)] = {};
    one[sizeof(Stored<Fp>) - 1] = 1;
    Indices others;
    for (u32 i = 0; i < values.size(); ++i) {
      if (std::memcmp(&results[i * sizeof one], one, sizeof one) != 0) others.push_back(i);
    }
    return others;
  }

  Bytes write(const PairingValues& values) override {
    Bytes records(values.size_bytes());
    run_.queue().download(records.data(), values.data(), records.size());
    return records;
  }

  PairingValues read(ByteView records) override {
    const PairingValues values = allocate(records.size() / sizeof(Value));
    const Array<const u8> shared(run_.queue(), records);
    run_.queue().copy(values.data(), shared.data(), values.size_bytes());
    return values;
  }

  bool has_gnark_lines(const Points& g2, ByteView table, bool descending) override {
    if constexpr (has_vectors) {
      return scalar().has_gnark_lines(for_scalar(g2), table, descending);
    } else {
      constexpr size_t slots = gnark_row_slots<G2>;
      std::vector<GnarkLine<G2>> lines(2 * slots);
      if (table.size() != lines.size() * sizeof(GnarkLine<G2>)) return false;
      // gnark writes the words of a residue lowest first, and each big-endian.
      const u8* byte = table.data();
      for (size_t i = 0; i < lines.size(); ++i) {
        GnarkLine<G2>& line = lines[descending ? (i / slots * slots) + slots - 1 - (i % slots) : i];
        for (unsigned part = 0; part < 4; ++part) {
          auto& residue = (part < 2 ? line.slope : line.offset).c[part % 2];
          for (u64& word : residue.word) {
            for (unsigned k = 0; k < sizeof word; ++k) word = (word << 8) | *byte++;
          }
          if (!(residue < G2::Prime::modulus)) return false;
        }
      }
      const Array<const GnarkLine<G2>> resident(run_.queue(), lines);
      const Array<u8> matches(run_.queue(), 1);
      run_.each(1, GnarkLinesTask<Fp2<Fp>, G2>{points<G2>(g2), resident.data(), matches.data()});
      return matches.download(run_.queue())[0] != 0;
    }
  }

  Bytes snarkjs_values(const PairingValues& values) override {
    if constexpr (has_vectors) {
      if (values.size() <= most_for_scalar) return scalar().snarkjs_values(values);
    }
    const PairingValues results = allocate(values.size());
    constexpr size_t launch_values = on_processor ? 64 : max_step_points;
    for (size_t first = 0; first < values.size(); first += launch_values) {
      const size_t count = std::min(launch_values, values.size() - first);
      run_.packs(count, FinalExponentiationTask<F, Pairing>{data(values) + first, count,
                                                            data(results) + first});
    }
    Bytes bytes = write(results);
    for (size_t at = 0; at < bytes.size(); at += sizeof(Stored<Fp>)) {
      std::reverse(&bytes[at], &bytes[at] + sizeof(Stored<Fp>));
    }
    return bytes;
  }

 private:
  /// Runs, cut into bundles that one lane works through. An empty run has one empty bundle.
  struct Bundles {
    Indices bounds = Indices(1, 0);
    Indices run_ends;  ///< The same runs, as runs of bundles.

    Bundles(RunEnds ends, size_t bundle_size) {
      for (const u32 end : ends) {
        do {
          bounds.push_back(static_cast<u32>(std::min<size_t>(bounds.back() + bundle_size, end)));
        } while (bounds.back() < end);
        run_ends.push_back(static_cast<u32>(count()));
      }
    }

    size_t count() const { return bounds.size() - 1; }
  };

  /// Larger bundles share more squarings, each about half the cost of a pair's step, but may leave
  /// lanes idle. A GPU needs many threads more than it needs to share.
  static size_t quickest_bundle_size(RunEnds ends) {
    size_t quickest = 1;
    size_t least_time = std::numeric_limits<size_t>::max();
    for (size_t size = 1; size <= (on_processor ? 32 : 4); ++size) {
      size_t bundles = 0;
      for (size_t k = 0; k < ends.size(); ++k) {
        bundles += divide_up(ends[k] - (k == 0 ? 0 : ends[k - 1]), size);
      }
      const size_t time = divide_up(bundles, busy_items) * ((2 * size) + 1);
      if (time < least_time) quickest = size;
      least_time = std::min(least_time, time);
    }
    return quickest;
  }

  template <class Curve>
  static const StoredAffine<Curve>* points(const Points& buffer) {
    return reinterpret_cast<const StoredAffine<Curve>*>(buffer.data());
  }

  static Value* data(const PairingValues& values) {
    return reinterpret_cast<Value*>(values.data());
  }

  PairingValues allocate(size_t count) const {
    return {run_.queue().allocate(count * sizeof(Value)), count, sizeof(Value)};
  }

  PairingSteps& scalar() const { return static_cast<PairingSteps&>(*scalar_); }

  Points for_scalar(const Points& in) const {
    if (in.size() == 0) return in;
    const Points out(run_.queue().allocate(in.size_bytes()), in.size(),
                     in.size_bytes() / in.size());
    const size_t count = in.size_bytes() / sizeof(Stored<Fp>);
    run_.packs(count, ToScalarRadixTask<Fp>{reinterpret_cast<const Stored<Fp>*>(in.data()), count,
                                            reinterpret_cast<Stored<Fp>*>(out.data())});
    return out;
  }

  Launcher<Target, F, StoredAffine<G1>> run_;
  std::unique_ptr<Steps> scalar_;  ///< Only if `has_vectors`.
};

}  // namespace pointmill::kernels::inline PM_TARGET
