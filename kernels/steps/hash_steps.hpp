// The steps built on the maps from the field, for any target and any group with a suite.
#pragma once

#include "kernels/math/hash/check.hpp"
#include "kernels/math/hash/one_time_pad.hpp"
#include "kernels/steps/encoder.hpp"
#include "kernels/steps/messages.hpp"
#include "kernels/steps/swift_encoder.hpp"

namespace pointmill::kernels::inline PM_TARGET {

template <class Target, class Curve>
class HashStepsOn final : public HashSteps {
  using Run = Runner<Target, Curve>;
  using F = typename Run::F;
  using Projective = typename Run::Projective;
  using Hash = typename Suite<Curve>::Hash;
  static constexpr size_t chunk_size = Suite<Curve>::chunk_size;

 public:
  explicit HashStepsOn(Queue& queue) : run_(queue), encoder_(queue), swift_(queue) {}

  // NOLINTNEXTLINE(misc-no-recursion): the one-time pad's base is itself a hash
  Points hash(const MessageBlock& messages, std::string_view dst, Map map,
              Construction construction) override {
    const size_t count = messages.ends.size();
    const ResidentMessages<Hash> resident(run_.queue(), messages, dst);
    const Array<Projective> points(run_.queue(), count);
    if constexpr (HasPaperMaps<Curve>) {
      if (map == Map::check) {
        const auto attempt = [&](const Round& round) {
          run_.packs(round.count, CheckTask<F, Curve>{round, resident.view(), points.data()});
        };
        in_rounds<Target>(run_.queue(), count, {}, attempt, 256);
        run_map({}, points, map);
        return run_.to_affine(points);
      }
    }

    const unsigned elements = construction == Construction::random_oracle ? 2 : 1;
    const bool padded = construction == Construction::one_time_pad;
    const size_t size =
        (size_t{elements} * Curve::degree * chunk_size) + (padded ? pad_bits / 8 : 0);
    const Array<u8> uniform(run_.queue(), count * size);
    run_.each(count, ExpandTask<Hash>{resident.view(), size, uniform.data()});
    run_map({uniform.data(), size, elements, {chunk_size}}, points, map);
    if constexpr (HasPaperMaps<Curve>) {
      if (padded && pad_table_.size() == 0) {
        const Points base = hash({{}, {0}}, pad_base_dst, Map::sswu, Construction::random_oracle);
        pad_table_ = fixed_base_table<Curve>(run_, base, pad_bits);
      }
      if (padded)
        run_.packs(count, PadTask<F, Curve>{uniform.data(), size, count, Run::data(pad_table_),
                                            points.data()});
    }
    return run_.to_affine(points);
  }

  Points map(ByteView elements, Map map) override {
    return map_records(elements, 1, {sizeof(Stored<F>) / Curve::degree}, map, true);
  }

  Points decode(ByteView strings, Scheme scheme) override {
    if constexpr (HasSwift<Curve>) {
      if (scheme == Scheme::ellswift) return swift_.decode(strings);
    }
    constexpr bool is_montgomery = Curve::family == Family::montgomery;
    return map_records(strings, scheme == Scheme::squared ? 2 : 1, string_chunk<Curve>,
                       is_montgomery ? Map::elligator2 : Map::sswu, !is_montgomery);
  }

  Encoded encode(const Points& points, const EncodeRequest& request) override {
    if constexpr (HasSwift<Curve>) {
      if (request.scheme == Scheme::ellswift) return swift_.encode(points, request);
    }
    if constexpr (HasUniformStrings<Curve>) {
      return encoder_.encode(points, request);
    } else {
      throw std::logic_error("this group has no uniform strings");
    }
  }

  KeyPairs keygen(std::span<u8> secrets, const EncodeRequest& request) override {
    if constexpr (Curve::family == Family::montgomery) {
      return encoder_.keygen(secrets, request);
    } else if constexpr (HasSwift<Curve>) {
      return swift_.keygen(secrets, request);
    } else {
      throw std::logic_error("this group has no keys");
    }
  }

 private:
  void run_map(const MapInput& input, const Array<Projective>& points, Map map,
               bool clear = true) const {
    run_.packs(points.size(), MapTask<F, Curve>{input, points.size(), map, clear, points.data()});
  }

  Points map_records(ByteView records, unsigned elements, ChunkFormat format, Map map,
                     bool clear) const {
    const size_t stride = size_t{elements} * Curve::degree * format.size;
    const Array<const u8> bytes(run_.queue(), records);
    const Array<Projective> points(run_.queue(), records.size() / stride);
    run_map({bytes.data(), stride, elements, format}, points, map, clear);
    return run_.to_affine(points);
  }

  Run run_;
  std::conditional_t<HasUniformStrings<Curve>, Encoder<Target, Curve>, Run> encoder_;
  std::conditional_t<HasSwift<Curve>, SwiftEncoder<Target, Curve>, Run> swift_;
  Points pad_table_;
};

}  // namespace pointmill::kernels::inline PM_TARGET
