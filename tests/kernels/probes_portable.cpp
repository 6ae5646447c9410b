#include "kernels/targets/scalar/scalar_target.hpp"
#include "tests/kernels/probe_tasks.hpp"

namespace pointmill::kernels {

std::vector<FieldProbe> portable_field_probes() { return field_probes<ScalarTarget>(); }

}  // namespace pointmill::kernels
