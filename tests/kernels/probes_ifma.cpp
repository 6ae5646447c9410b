#include "tests/kernels/probes.hpp"

#include "kernels/targets/ifma/ifma_begin.hpp"
#include "kernels/targets/ifma/ifma_target.hpp"
#include "tests/kernels/probe_tasks.hpp"

namespace pointmill::kernels {

Probes ifma_probes() { return probes_on<IfmaTarget>("ifma"); }

}  // namespace pointmill::kernels

#include "kernels/targets/ifma/ifma_end.hpp"
