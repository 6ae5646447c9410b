#include "tests/kernels/probes.hpp"

#include "kernels/cpu/ifma_begin.hpp"
#include "kernels/cpu/ifma_target.hpp"
#include "tests/kernels/probe_tasks.hpp"

namespace pointmill::kernels {

Probes ifma_probes() { return probes_on<IfmaTarget>("ifma"); }

}  // namespace pointmill::kernels

#include "kernels/cpu/ifma_end.hpp"
