#include "module.hpp"

#include "pointmill/options.hpp"
#include "pointmill/system.hpp"
#include "results.hpp"

NB_MODULE(_core, core) {
  namespace python = pointmill::python;
  // A daemon thread may still hold our objects at exit, and that is no leak to report.
  nanobind::set_leak_warnings(false);
  nanobind::register_exception_translator(python::translate_error);
  core.attr("version") = python::to_str(pointmill::version());
  core.attr("max_soundness_bits") = pointmill::max_soundness_bits;
  core.attr("cuda_built") = pointmill::has_cuda();
  core.def("info", python::describe_system);
  python::bind_shards(core);
  python::bind_operations(core);
  python::bind_pairings(core);
  python::bind_proofs(core);
}
