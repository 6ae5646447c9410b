# The commands of Curves.cmake. They leave these variables:
#
#   pointmill_all_groups, pointmill_built_groups
#   pointmill_KIND_groups  the groups that have that kind of step, built or not
#   pointmill_instances    OWNER_KIND for each set of steps to compile; each has _owner, _kind,
#                          _curve, _groups, _folder, _unit and _targets
string(REPLACE "," ";" pointmill_wanted_groups "${POINTMILL_GROUPS}")

# pointmill_step_kind(KIND SCOPE PARAMETERS): kernels/steps/KIND_steps.hpp, with its constants in
# kernels/math/PARAMETERS/CURVE.hpp. Under the scope GROUP each group has its own. A curve has one
# SCALAR_FIELD, built with any of its groups, and one PAIRING, which needs them all.
macro(pointmill_step_kind kind scope parameters)
  set(pointmill_${kind}_scope ${scope})
  set(pointmill_${kind}_parameters ${parameters})
endmacro()

macro(pointmill_instance owner kind curve groups)
  list(APPEND pointmill_instances ${owner}_${kind})
  set(${owner}_${kind}_owner ${owner})
  set(${owner}_${kind}_kind ${kind})
  set(${owner}_${kind}_curve ${curve})
  set(${owner}_${kind}_groups ${groups})
  set(${owner}_${kind}_folder ${curve_FOLDER})
  set(${owner}_${kind}_unit ${curve_UNIT})
  set(${owner}_${kind}_targets scalar ifma cuda ${curve_TARGETS})
endmacro()

# pointmill_curve(NAME [GROUPS suffix...] STEPS kind... [TARGETS target...] [FOLDER folder] [UNIT unit])
#
# A curve without GROUPS is its own group. TARGETS build it beside scalar, ifma and cuda.
# kernels/FOLDER/instance.cpp.in makes its steps, and the default is kernels/steps.
#
# A curve's steps are one translation unit on each target, as they share most of their functions.
# Small curves share a UNIT, since a compiler spends seconds on the headers of each.
macro(pointmill_curve name)
  cmake_parse_arguments(curve "" "FOLDER;UNIT" "GROUPS;STEPS;TARGETS" FOLDER steps UNIT ${name} ${ARGN})
  list(TRANSFORM curve_GROUPS PREPEND ${name}-)
  if(NOT curve_GROUPS)
    set(curve_GROUPS ${name})
  endif()
  set(curve_built "")
  foreach(group IN LISTS curve_GROUPS)
    if(POINTMILL_GROUPS STREQUAL "all" OR group IN_LIST pointmill_wanted_groups)
      list(APPEND curve_built ${group})
    endif()
  endforeach()
  list(APPEND pointmill_all_groups ${curve_GROUPS})
  list(APPEND pointmill_built_groups ${curve_built})

  foreach(kind IN LISTS curve_STEPS)
    list(APPEND pointmill_${kind}_groups ${curve_GROUPS})
    if(pointmill_${kind}_scope STREQUAL "GROUP")
      foreach(group IN LISTS curve_built)
        pointmill_instance(${group} ${kind} ${name} ${group})
      endforeach()
    elseif(curve_built STREQUAL curve_GROUPS
           OR (curve_built AND pointmill_${kind}_scope STREQUAL "SCALAR_FIELD"))
      pointmill_instance(${name} ${kind} ${name} "${curve_built}")
    endif()
  endforeach()
endmacro()
