#include "tests/kernels/probes.hpp"

#include "kernels/targets/avx2/avx2_begin.hpp"
#include "kernels/targets/avx2/avx2_target.hpp"

#include "tests/kernels/probe_tasks.hpp"

namespace pointmill::kernels {

Probes avx2_probes() {
  return {"avx2",
          {field_probe<Avx2Target, curves::bls12_381_g1>("bls12-381"),
           field_probe<Avx2Target, curves::bls12_377_g1>("bls12-377"),
           field_probe<Avx2Target, curves::bn254_g1>("bn254")},
          {}};
}

std::span<const Registration> checked_avx2_steps() {
  using Curve = curves::bls12_377_g2;
  static constexpr Registration table[] = {{TargetId::avx2, Group::bls12_377_g2, SumSteps::kind,
                                            make_steps<SumStepsOn<Avx2Target, Curve>>}};
  return table;
}

}  // namespace pointmill::kernels

#include "kernels/targets/avx2/avx2_end.hpp"
