// Runs ElligatorSwift: decoding, encoding and key generation.
#pragma once

#include <algorithm>

#include "kernels/math/elligator/swift.hpp"
#include "kernels/steps/encoder.hpp"

namespace pointmill::kernels::inline PM_TARGET {

template <class Target, class Curve>
class SwiftEncoder {
  using Run = Runner<Target, Curve>;
  using F = typename Run::F;
  using Projective = typename Run::Projective;

 public:
  explicit SwiftEncoder(Queue& queue) : run_(queue) {}

  Points decode(ByteView strings) const {
    const Array<const u8> bytes(run_.queue(), strings);
    const Points points = run_.allocate(strings.size() / swift_string_size);
    run_.packs(points.size(),
               SwiftDecodeTask<F, Curve>{bytes.data(), points.size(), Run::data(points)});
    return points;
  }

  Encoded encode(const Points& points, const EncodeRequest& request) const {
    Encoded encoded{find_strings<Timing::variable>(points, request), {}};
    // Only infinity is left with t = 0.
    for (size_t i = 0; i < points.size(); ++i) {
      const u8* const t = &encoded.strings[(i * swift_string_size) + swift_element_size];
      if (std::all_of(t, t + swift_element_size, [](u8 byte) { return byte == 0; }))
        encoded.unrepresented.push_back(static_cast<u32>(i));
    }
    return encoded;
  }

  KeyPairs keygen(std::span<u8> secrets, const EncodeRequest& request) {
    if (table_.size() == 0) {
      table_ = fixed_base_table<Curve>(run_, run_.template points_from<Curve::generator>(),
                                       8 * secret_key_size);
    }
    const size_t count = secrets.size() / secret_key_size;
    const SecretArray<u8> resident(run_.queue(), secrets.size());
    // A point's projective form tells something of the scalar that made it.
    const SecretArray<Projective> multiples(run_.queue(), count);
    const Draws draws{request.key, Purpose::keys, request.first_position};
    in_rounds<Target>(run_.queue(), count, draws, [&](const Round& round) {
      run_.packs(round.count, SecretKeyTask<F, Curve>{round, Run::data(table_), resident.data(),
                                                      multiples.data()});
    });
    const Points public_keys = run_.to_affine(multiples);
    Bytes strings = find_strings<Timing::constant>(public_keys, request);
    run_.queue().download_secret(secrets.data(), resident.data(), secrets.size());
    return {public_keys, std::move(strings)};
  }

 private:
  /// Four rounds are expected. The list is compacted after each test, so only the tries that
  /// succeed pay for square roots.
  template <Timing T>
  Bytes find_strings(const Points& points, const EncodeRequest& request) const {
    Queue& queue = run_.queue();
    const Array<u8> strings(queue, points.size() * swift_string_size);
    queue.zero(strings.data(), strings.size());
    const Array<u32> places(queue, points.size());
    const Draws draws{request.key, Purpose::preimage, request.first_position};
    in_rounds<Target>(queue, points.size(), draws, [&](const Round& round) {
      SwiftTries<F, Curve> tries{round, places.data(), round.count, Run::data(points),
                                 strings.data()};
      const auto compact = [&] {
        if (tries.count > 0) tries.count = queue.compact(tries.places, tries.count);
      };
      run_.each(tries.count, SwiftDrawTask<F, Curve, T>{tries});
      if (round.number == 0) compact();  // Drops infinity.
      for (const bool second : {false, true}) {
        run_.packs(tries.count, SwiftTestTask<F, Curve, T>{tries, second});
        compact();
      }
      run_.packs(tries.count, SwiftSolveTask<F, Curve>{tries});
    });
    return strings.download(queue);
  }

  Run run_;
  Points table_;  ///< Of the generator, made when it is first needed.
};

}  // namespace pointmill::kernels::inline PM_TARGET
