#include "kernels/targets/scalar/scalar_target.hpp"
#include "tests/kernels/probe_tasks.hpp"

namespace pointmill::kernels {

Probes scalar_probes() { return probes_on<ScalarTarget>("scalar"); }

}  // namespace pointmill::kernels
