// The steps built on the map from the field, for any target and any group with a suite.
#pragma once

#include "kernels/elligator/lift.hpp"
#include "kernels/elligator/preimage.hpp"
#include "kernels/steps/messages.hpp"
#include "kernels/steps/runner.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// clear(iso(f(u))), or with two elements clear(iso(f(u) + f(v))). A sender of Elligator strings
/// chooses u and v, so their images may be equal or opposite, or add up to a point of the kernel.
template <class F, class Curve>
struct MapTask {
  const u8* bytes;
  size_t count;
  unsigned elements;
  size_t chunk_bytes;
  StoredJacobian<Curve>* out;

  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, count);
    Jacobian<F> sum;
    PM_NO_UNROLL
    for (unsigned k = 0; k < elements; ++k) {
      const auto element = [&](unsigned lane) {
        return bytes + (((pack[lane] * elements) + k) * F::degree * chunk_bytes);
      };
      const Jacobian<F> image = sswu<Curve>(chunks_to_field<F>(element, chunk_bytes));
      sum = k == 0 ? image : add<typename Suite<Curve>::Isogenous, Timing::constant>(sum, image);
    }
    store_point(clear_cofactor<Curve>(apply_isogeny<typename Suite<Curve>::Isogeny>(sum)), out,
                pack);
  }
};

template <class Target, class Curve>
class HashStepsOn final : public HashSteps {
  using Run = Runner<Target, Curve>;
  using F = typename Run::F;
  using Point = typename Run::Point;
  using Projective = typename Run::Projective;
  static constexpr size_t element_size = Curve::degree * chunk_size;

 public:
  explicit HashStepsOn(Queue& queue) : run_(queue) {}

  Points hash(const MessageBlock& messages, std::string_view dst, Map /*map*/,
              Construction construction) override {
    const size_t count = messages.ends.size();
    const unsigned elements = construction == Construction::random_oracle ? 2 : 1;
    const ResidentMessages<Sha256> resident(run_.queue(), messages, dst);
    const Array<u8> uniform(run_.queue(), count * elements * element_size);
    run_.each(count, ExpandTask<Sha256>{resident.view(), elements * element_size, uniform.data()});
    return map_chunks(uniform.data(), count, elements, chunk_size);
  }

  Points map(ByteView elements, Map /*map*/) override {
    const Array<const u8> bytes(run_.queue(), elements);
    return map_chunks(bytes.data(), bytes.size() / sizeof(Stored<F>), 1,
                      sizeof(Stored<F>) / Curve::degree);
  }

  Points decode(ByteView strings, Scheme /*scheme*/) override {
    const Array<const u8> bytes(run_.queue(), strings);
    return map_chunks(bytes.data(), bytes.size() / (2 * element_size), 2, chunk_size);
  }

  KeyPairs keygen(std::span<u8> /*secrets*/, const EncodeRequest& /*request*/) override {
    throw std::logic_error("this group has no keys");
  }

  Encoded encode(const Points& points, const EncodeRequest& request) override {
    const Key& key = request.key;
    const u64 first_position = request.first_position;
    const size_t count = points.size();
    const Array<Projective> lifted = lift(points, {key, Purpose::torsion, first_position});
    const Array<Projective> remainders(run_.queue(), count);
    const Array<Point> affine(run_.queue(), count);
    const Array<u8> strings(run_.queue(), count * 2 * element_size);
    in_rounds(count, {key, Purpose::preimage, first_position}, [&](const Round& round) {
      run_.packs(round.count, RemainderTask<F, Curve>{round, lifted.data(), remainders.data()});
      run_.normalize(remainders.data(), round.count, affine.data());
      run_.packs(round.count, PreimageTask<F, Curve>{round, affine.data(), strings.data()});
    });
    return {strings.download(run_.queue())};
  }

 private:
  Points map_chunks(const u8* bytes, size_t count, unsigned elements, size_t chunk_bytes) const {
    const Array<Projective> images(run_.queue(), count);
    run_.packs(count, MapTask<F, Curve>{bytes, count, elements, chunk_bytes, images.data()});
    return run_.finish(images);
  }

  /// Calls `attempt` until it has retired all `count` items.
  template <class Attempt>
  void in_rounds(size_t count, const Draws& draws, const Attempt& attempt) const {
    const Array<u32> items(run_.queue(), count);
    run_.each(count, ListAllTask{items.data()});
    for (Round round{draws, 0, items.data(), count}; round.count > 0; ++round.number) {
      attempt(round);
      round.count = run_.queue().compact(round.items, round.count);
    }
  }

  Array<Projective> lift(const Points& points, const Draws& draws) {
    const size_t count = points.size();
    Array<Projective> lifted(run_.queue(), count);
    if constexpr (Curve::degree == 1) {
      if (torsion_table_.size() == 0) torsion_table_ = make_torsion_table();
      run_.packs(count, LiftG1Task<F, Curve>{Run::data(points), count, draws,
                                             Run::data(torsion_table_), lifted.data()});
    } else {
      const Array<Point> random(run_.queue(), count);
      in_rounds(count, draws, [&](const Round& round) {
        run_.packs(round.count, RandomPointTask<F, Curve>{round, random.data()});
      });
      run_.packs(count,
                 LiftG2Task<F, Curve>{Run::data(points), random.data(), count, lifted.data()});
    }
    return lifted;
  }

  Points make_torsion_table() const
    requires(Curve::degree == 1)
  {
    const Array<Projective> multiples(run_.queue(), TorsionTable<Curve>::size);
    run_.packs(multiples.size(), TorsionTableTask<F, Curve>{multiples.data()});
    return run_.finish(multiples);
  }

  Run run_;
  Points torsion_table_;
};

}  // namespace pointmill::kernels::inline PM_TARGET
