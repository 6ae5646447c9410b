# Tests of whole programs: the examples, pointmill on an older processor, ./run and bench/.
add_subdirectory(${PROJECT_SOURCE_DIR}/examples ${PROJECT_BINARY_DIR}/examples)

function(pointmill_script_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT PYTHONDONTWRITEBYTECODE=1)
endfunction()

set(here ${CMAKE_CURRENT_SOURCE_DIR})
pointmill_script_test(run_full ${here}/run_full_test.sh)
if("bls12-381-g1" IN_LIST pointmill_built_groups)
  pointmill_script_test(commit_blob ${here}/commit_blob_test.sh $<TARGET_FILE:commit_blob>)
  find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
  if(POINTMILL_PROGRAM AND Python3_FOUND)
    pointmill_script_test(compare
      ${Python3_EXECUTABLE} ${here}/compare_test.py $<TARGET_FILE:pointmill_cli>)
    pointmill_script_test(regressions
      ${Python3_EXECUTABLE} ${here}/regressions_test.py $<TARGET_FILE:pointmill_cli>)
    if(TARGET multiplier_limits)
      set_target_properties(multiplier_limits PROPERTIES EXCLUDE_FROM_ALL OFF)
      pointmill_script_test(plots ${here}/plots_test.sh $<TARGET_FILE_DIR:pointmill_cli>)
    endif()
  endif()
  if(POINTMILL_CUDA AND TARGET gpu_steps)
    set_target_properties(gpu_steps PROPERTIES EXCLUDE_FROM_ALL OFF)
    pointmill_script_test(gpu_report ${here}/gpu_report_test.sh $<TARGET_FILE:gpu_steps>)
  endif()
  if(POINTMILL_CUDA AND CMAKE_CUDA_HOST_COMPILER AND Python3_FOUND)
    pointmill_script_test(cuda_machine_code ${Python3_EXECUTABLE}
      ${PROJECT_SOURCE_DIR}/bench/cuda/counts.py --host-compiler ${CMAKE_CUDA_HOST_COMPILER})
  endif()
endif()

if(POINTMILL_PROGRAM AND "bn254_pairing" IN_LIST pointmill_instances
   AND "bls12-381_pairing" IN_LIST pointmill_instances)
  pointmill_script_test(snarkjs
    ${here}/snarkjs_test.sh $<TARGET_FILE:pointmill_cli> ${PROJECT_BINARY_DIR}/snarkjs)
endif()

# A sanitizer's run-time library does not start under qemu. Nehalem has no AVX, BMI2, ADX, SHA or
# carry-less products. Haswell has BMI2 without ADX, and Broadwell both.
if(POINTMILL_PROGRAM AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64"
   AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  foreach(processor Nehalem Haswell Broadwell)
    pointmill_script_test(without_avx512.${processor} ${here}/without_avx512_test.sh
      $<TARGET_FILE:pointmill_cli> ${processor} ${pointmill_built_groups})
  endforeach()
endif()
