// The steps of GLS254 that are built on its map, for any target.
#pragma once

#include "kernels/api/hash_steps.hpp"
#include "kernels/small_characteristic/gls254/batch.hpp"
#include "kernels/small_characteristic/gls254/squared.hpp"
#include "kernels/steps/messages.hpp"
#include "kernels/steps/rounds.hpp"

namespace pointmill::kernels::inline PM_TARGET::binary {

template <class Target, class B>
class Gls254HashSteps final : public HashSteps {
  using E = Element<B>;
  using Sum = LambdaProjective<B>;

 public:
  explicit Gls254HashSteps(Queue& queue) : batch_(queue) {}

  Points hash(const MessageBlock& messages, std::string_view dst, Map /*map*/,
              Construction /*construction*/) override {
    const size_t count = messages.ends.size();
    const ResidentMessages<Sha256> resident(queue(), messages, dst);
    const Array<u8> strings(queue(), count * sizeof(UniformString));
    batch_.each(count, ExpandTask<Sha256>{resident.view(), sizeof(UniformString), strings.data()});
    return decode_resident(strings.data(), count, Solver{});
  }

  Points map(ByteView /*elements*/, Map /*map*/) override {
    throw std::logic_error("this group's map takes no field elements");
  }

  Points decode(ByteView strings, Scheme scheme) override {
    const Array<const u8> bytes(queue(), strings);
    return decode_resident(bytes.data(), bytes.size() / sizeof(UniformString), solver_for(scheme));
  }

  Encoded encode(const Points& points, const EncodeRequest& request) override {
    const size_t count = points.size();
    const Solver solver = solver_for(request.scheme);
    const Draws draws{request.key, Purpose::preimage, request.first_position};
    const Array<u8> bytes(queue(), count * sizeof(UniformString));
    auto* const strings = reinterpret_cast<UniformString*>(bytes.data());
    const auto c = batch_.template for_packs<E>(count);
    const auto inverses = batch_.template for_packs<E>(count);
    const auto coins = batch_.template for_packs<Coins<B>>(count);
    const auto differences = batch_.template for_packs<Sum>(count);
    in_rounds<Target>(queue(), count, draws, [&](const Round& round) {
      batch_.packs(round.count, DrawTask<B>{round, strings, c.data(), coins.data()});
      batch_.invert(c.data(), Pack<B>::count_for(round.count), inverses.data());
      batch_.packs(round.count,
                   DifferenceTask<B>{round, batch_.data(points), c.data(), inverses.data(),
                                     coins.data(), solver, differences.data()});
      batch_.invert_z(differences, round.count, inverses);
      batch_.packs(round.count, VerdictTask<B>{round, differences.data(), inverses.data(),
                                               coins.data(), strings});
    });
    batch_.packs(count, RootTask<B>{draws, count, solver, strings});
    return {bytes.download(queue())};
  }

  KeyPairs keygen(std::span<u8> secrets, const EncodeRequest& request) override {
    const Points public_keys = draw_keys(secrets, request);
    Bytes strings = encode(public_keys, request).strings;
    wipe_stack();
    return {public_keys, std::move(strings)};
  }

 private:
  Queue& queue() const { return batch_.queue(); }

  Solver solver_for(Scheme scheme) {
    return scheme == Scheme::squared_constant_time ? Solver{} : batch_.table_solver();
  }

  Points decode_resident(const u8* strings, size_t count, Solver solver) const {
    const auto sums = batch_.template for_packs<Sum>(count);
    const Array<E> c(queue(), 2 * sums.size());
    const Array<E> inverses(queue(), c.size());
    batch_.packs(count, ArgumentsTask<B>{strings, count, c.data()});
    batch_.invert(c.data(), c.size(), inverses.data());
    batch_.packs(count, DecodeTask<B>{c.data(), inverses.data(), solver, sums.data()});
    return batch_.finish(sums, count, inverses);
  }

  Points draw_keys(std::span<u8> secrets, const EncodeRequest& request) {
    if (comb_.size() == 0) comb_ = batch_.multiples(batch_.generator(), Comb::multipliers());
    const size_t count = secrets.size() / secret_key_size;
    // A projective point tells something of the way in which it was reached.
    const SecretArray<Secret> resident(queue(), count);
    const SecretArray<Sum> sums(queue(), Pack<B>::count_for(count));
    const SecretArray<E> over_z(queue(), sums.size());
    const Draws draws{request.key, Purpose::keys, request.first_position};
    batch_.each(count, SecretTask{draws, resident.data()});
    batch_.packs(count, PublicKeyTask<B>{resident.data(), count, batch_.data(comb_), sums.data()});
    queue().download_secret(secrets.data(), resident.data(), count * secret_key_size);
    return batch_.finish(sums, count, over_z);
  }

  Batch<Target, B> batch_;
  Points comb_;
};

}  // namespace pointmill::kernels::inline PM_TARGET::binary
