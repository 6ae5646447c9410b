// Hashing to the ternary curves, for any target.
#pragma once

#include "kernels/api/hash_steps.hpp"
#include "kernels/small_characteristic/ternary/maps.hpp"
#include "kernels/small_characteristic/ternary/runner.hpp"
#include "kernels/steps/messages.hpp"
#include "kernels/steps/rounds.hpp"
#include "pointmill/error.hpp"

namespace pointmill::kernels::inline PM_TARGET::ternary {

template <class Target, class Curve>
class HashStepsOn final : public HashSteps {
  using Run = Runner<Target, Curve>;
  using F = typename Run::F;

 public:
  explicit HashStepsOn(Queue& queue) : run_(queue) {}

  Points hash(const MessageBlock& messages, std::string_view dst, Map map,
              Construction /*construction*/) override {
    const size_t count = messages.ends.size();
    const ResidentMessages<Sha256> resident(run_.queue(), messages, dst);
    const Array<const u64> solver = run_.solver();
    const Points out = run_.allocate(count);
    const auto attempt = [&](const Round& round) {
      run_.packs(round.count, TryTask<F>{round, resident.view(), map == Map::map2group,
                                         solver.data(), Run::data(out)});
    };
    if (!in_rounds<Target>(run_.queue(), count, {}, attempt, max_tries).empty()) {
      throw Error(ErrorKind::input, "a message gives no point in 256 tries");
    }
    if constexpr (Curve::cofactor != 1) {
      run_.packs(count, ClearCofactorTask<F>{Run::data(out), count});
    }
    return out;
  }

  Points map(ByteView /*elements*/, Map /*map*/) override { lacking(); }
  Encoded encode(const Points& /*points*/, const EncodeRequest& /*request*/) override { lacking(); }
  Points decode(ByteView /*strings*/, Scheme /*scheme*/) override { lacking(); }
  KeyPairs keygen(std::span<u8> /*secrets*/, const EncodeRequest& /*request*/) override {
    lacking();
  }

 private:
  [[noreturn]] static void lacking() {
    throw std::logic_error("the ternary curves have no map from the field, and no strings");
  }

  Run run_;
};

}  // namespace pointmill::kernels::inline PM_TARGET::ternary
