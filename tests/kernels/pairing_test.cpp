// Pairings on every target, and on lanes that check their magnitudes, against the scalar target.
#include "kernels/api/pairing_steps.hpp"
#include "tests/kernels/targets.hpp"

namespace pointmill::kernels {
namespace {

/// Enough runs for vector lanes, with odd and even numbers of pairs, and one that is cut up.
PairingValues sample_loops(Worker& worker, PairingSteps& steps, Group g2) {
  const Indices ends{1, 3, 6, 6, 8, 10, test::on_cuda() ? 16U : 50U};
  const auto g1 = static_cast<Group>(static_cast<unsigned>(g2) - 1);
  auto random = test::seeded_random();
  const Points left = random_points(worker.point_steps(g1), ends.back(), random);
  return steps.miller_loops(left, random_points(worker.point_steps(g2), ends.back(), random), ends);
}

void check_against_scalar(Worker& worker, PairingSteps& steps, Group g2) {
  CAPTURE(to_string(g2));
  const auto scalar = make_worker(TargetId::scalar);
  auto& plain = scalar->steps<PairingSteps>(g2);
  const Bytes expected = plain.snarkjs_values(sample_loops(*scalar, plain, g2));
  const PairingValues values = sample_loops(worker, steps, g2);
  CHECK(steps.snarkjs_values(values) == expected);
  CHECK(plain.snarkjs_values(plain.read(steps.write(values))) == expected);
  CHECK(steps.not_one(values) == Indices{0, 1, 2, 4, 5, 6});
}

TEST_CASE("every target has the same pairing, and reads the others' values", "[backends]") {
  for (const TargetId target : targets()) {
    CAPTURE(info(target).name);
    const auto worker = make_worker(target);
    for (const Registration& row : registrations()) {
      if (row.target == target && row.kind == PairingSteps::kind && info(row.group).degree == 2) {
        check_against_scalar(*worker, worker->steps<PairingSteps>(row.group), row.group);
      }
    }
  }
}

#if defined(POINTMILL_TEST_IFMA) && !defined(POINTMILL_EMULATE_IFMA)
TEST_CASE("the pairing keeps the bounds of lazy reduction", "[ifma]") {
  if (!info(TargetId::ifma).available()) SKIP("this processor has no AVX-512 IFMA");
  const auto queue = make_host_queue();
  for (const Registration& row : checked_pairing_steps()) {
    if (!info(row.group).built) continue;
    check_against_scalar(*make_worker(TargetId::ifma),
                         static_cast<PairingSteps&>(*row.make(*queue)), row.group);
  }
}
#endif

}  // namespace
}  // namespace pointmill::kernels
