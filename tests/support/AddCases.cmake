# Read by CTest, with the variables that pointmill_test sets. Asks a test program which of its files
# have cases of each kind, and adds a test for each of those.
if(NOT EXISTS "${program}")
  add_test(${name}.not_built false)
  return()
endif()

function(add_cases target tags suffix)
  execute_process(COMMAND ${emulator} "${program}" --filenames-as-tags --list-tags "${tags}"
    OUTPUT_VARIABLE listing RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "${program} did not list its cases: ${failed}")
  endif()
  string(REGEX MATCHALL "#[A-Za-z0-9_]+" files "${listing}")
  foreach(file IN LISTS files)
    string(REGEX REPLACE "^#|_test$" "" subject ${file})
    set(test ${name}.${subject}${suffix})
    add_test(${test} "${CMAKE_CURRENT_LIST_DIR}/launch" ${target} ${emulator} "${program}"
      --filenames-as-tags "[${file}]${tags}")
    set_tests_properties(${test} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT ${seconds})
    if(suffix MATCHES full)
      set_tests_properties(${test} PROPERTIES LABELS full TIMEOUT 7200)
    endif()
    if(target MATCHES "^cuda$")
      # The simulator's cases are the longest, so they start first.
      set_tests_properties(${test} PROPERTIES COST 100 ENVIRONMENT "${cuda_environment}")
    endif()
  endforeach()
endfunction()

if(NOT cuda_only)
  # .ci/emulated-ifma stands in for the cases that need the instructions themselves.
  file(STRINGS /proc/cpuinfo ifma REGEX avx512ifma LIMIT_COUNT 1)
  if(NOT ifma)
    string(APPEND on_host "~[ifma]")
  endif()
  add_cases(host "${on_host}~[full]" "")
  add_cases(host "~[cuda][full]" .full)
endif()
if(has_cuda)
  add_cases(cuda "[backends]~[full]" .cuda)
  add_cases(cuda "[backends][full]" .cuda.full)
endif()
