// Runs the uniform encodings and key generation of a group that has them.
#pragma once

#include "kernels/api/hash_steps.hpp"
#include "kernels/math/elligator/lift.hpp"
#include "kernels/math/elligator/low_order.hpp"
#include "kernels/math/elligator/preimage.hpp"
#include "kernels/steps/rounds.hpp"
#include "kernels/steps/runner.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// The table of `FixedBase` for one point of the curve `On`.
template <class On, class Run>
Points fixed_base_table(const Run& run, const Points& base, unsigned bits) {
  const Array<typename Run::Projective> multiples(run.queue(), FixedBase::size(bits));
  run.packs(multiples.size(),
            FixedBaseTask<typename Run::F, On, typename Run::Point, typename Run::Projective>{
                Run::data(base), multiples.size(), multiples.data()});
  return run.to_affine(multiples);
}

template <class Target, class Curve>
class Encoder {
  using Run = Runner<Target, Curve>;
  using F = typename Run::F;
  using Point = typename Run::Point;
  using Projective = typename Run::Projective;
  using S = Suite<Curve>;
  static constexpr size_t element_size = Curve::degree * string_chunk<Curve>.size;

 public:
  explicit Encoder(Queue& queue) : run_(queue) {}

  Encoded encode(const Points& points, const EncodeRequest& request) {
    const Array<Projective> lifted(run_.queue(), points.size());
    lift(points, request, lifted.data());
    const Array<u8> strings = blank_strings(points.size(), request.scheme);
    Indices unrepresented;
    if (request.scheme == Scheme::squared) {
      find_pairs(lifted, request, strings.data());
    } else if constexpr (S::lift == Lift::low_order) {
      // One try only. A second low-order part would favour points that have few representatives.
      const auto attempt = [&](const Round& round) {
        finish_round(round, lifted.data(), false, strings.data());
      };
      unrepresented =
          in_rounds<Target>(run_.queue(), points.size(), preimage_draws(request), attempt, 1);
    }
    return {strings.download(run_.queue()), std::move(unrepresented)};
  }

  KeyPairs keygen(std::span<u8> secrets, const EncodeRequest& request)
    requires(S::lift == Lift::low_order)
  {
    if (tables_[0].size() == 0) {
      tables_[0] = fixed_base_table<Curve>(run_, run_.template points_from<Curve::generator>(),
                                           x25519_scalar_bits);
    }
    const size_t count = secrets.size() / secret_key_size;
    const Array<u8> strings = blank_strings(count, request.scheme);
    // A point's projective form tells something of the scalar that made it.
    const SecretArray<u8> resident(run_.queue(), secrets.size());
    const SecretArray<Projective> public_keys(run_.queue(), count);
    const SecretArray<Projective> lifted(run_.queue(), count);
    // Under Elligator Squared every key will do. Under Elligator 2 half of them are drawn again.
    const bool squared = request.scheme == Scheme::squared;
    const auto attempt = [&](const Round& round) {
      run_.packs(round.count, KeyPairTask<F, Curve>{round, Run::data(tables_[0]), resident.data(),
                                                    public_keys.data(), lifted.data()});
      if (!squared) finish_round(round, lifted.data(), false, strings.data());
    };
    in_rounds<Target>(run_.queue(), count, preimage_draws(request), attempt,
                      squared ? 1 : no_entry);
    if (squared) find_pairs(lifted, request, strings.data());
    run_.queue().download_secret(secrets.data(), resident.data(), secrets.size());
    return {run_.to_affine(public_keys), strings.download(run_.queue())};
  }

 private:
  static Draws preimage_draws(const EncodeRequest& request) {
    return {request.key, Purpose::preimage, request.first_position};
  }

  Array<u8> blank_strings(size_t count, Scheme scheme) const {
    Array<u8> strings(run_.queue(), count * element_size * (scheme == Scheme::squared ? 2 : 1));
    run_.queue().zero(strings.data(), strings.size());
    return strings;
  }

  /// Elligator Squared.
  void find_pairs(const Array<Projective>& lifted, const EncodeRequest& request,
                  u8* strings) const {
    const SecretArray<Projective> remainders(run_.queue(), lifted.size());
    in_rounds<Target>(
        run_.queue(), lifted.size(), preimage_draws(request), [&](const Round& round) {
          run_.packs(round.count, RemainderTask<F, Curve>{round, lifted.data(), remainders.data()});
          finish_round(round, remainders.data(), true, strings);
        });
  }

  /// Tries for a preimage of each of the round's points.
  void finish_round(const Round& round, const Projective* points, [[maybe_unused]] bool squared,
                    u8* strings) const {
    const Array<Point> affine(run_.queue(), round.count);
    run_.normalize(points, round.count, affine.data());
    if constexpr (S::lift == Lift::low_order) {
      run_.packs(round.count, RepresentTask<F, Curve>{round, affine.data(), squared, strings});
    } else {
      const Array<u32> survivors(run_.queue(), round.count);
      run_.packs(round.count,
                 DiscriminantTask<F, Curve>{round.count, affine.data(), survivors.data()});
      size_t count = run_.queue().compact(survivors.data(), round.count);
      run_.packs(count, QuadraticTask<F, Curve>{round, survivors.data(), count, affine.data()});
      count = run_.queue().compact(survivors.data(), count);
      run_.packs(count,
                 PreimageTask<F, Curve>{round, survivors.data(), count, affine.data(), strings});
    }
  }

  void lift(const Points& points, const EncodeRequest& request, Projective* out) {
    const size_t count = points.size();
    const Point* const in = Run::data(points);
    [[maybe_unused]] const Draws draws{request.key, Purpose::torsion, request.first_position};
    if constexpr (S::lift == Lift::torsion_basis) {
      for (size_t k = 0; k < 2; ++k) {
        if (tables_[k].size() > 0) continue;
        tables_[k] = fixed_base_table<typename S::Isogenous>(
            run_, run_.template points_from<S::torsion_basis>().slice(k, 1),
            bit_length(S::torsion_orders[k]));
      }
      run_.packs(count, LiftG1Task<F, Curve>{
                            in, count, draws, {Run::data(tables_[0]), Run::data(tables_[1])}, out});
    } else if constexpr (S::lift == Lift::random_point) {
      const Array<Point> random(run_.queue(), count);
      in_rounds<Target>(run_.queue(), count, draws, [&](const Round& round) {
        run_.packs(round.count, RandomPointTask<F, Curve>{round, random.data()});
      });
      run_.packs(count, LiftG2Task<F, Curve>{in, random.data(), count, out});
    } else if constexpr (S::lift == Lift::low_order) {
      run_.packs(count, LiftLowOrderTask<F, Curve>{in, count, draws, request.unsigned_points, out});
    } else {
      run_.packs(count, LiftPrimeOrderTask<F, Curve>{in, count, out});
    }
  }

  Run run_;
  Points tables_[2];  ///< Of fixed bases, made when they are first needed.
};

}  // namespace pointmill::kernels::inline PM_TARGET
