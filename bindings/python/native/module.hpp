// The parts of pointmill._core. Its functions take their keywords as one dict.
#pragma once

#include <nanobind/nanobind.h>

namespace pointmill::python {

void bind_operations(nanobind::module_& core);
void bind_pairings(nanobind::module_& core);
void bind_proofs(nanobind::module_& core);
void bind_shards(nanobind::module_& core);

}  // namespace pointmill::python
