# libFuzzer programs, which .ci/fuzz builds with clang and runs.
set(samples ../formats/prover_samples.cpp ../formats/reading.cpp ../formats/samples.cpp)
set(targets decoders other_files point_files)

if(NOT POINTMILL_FUZZ_ONLY)
  # Never built: this puts the files among the compile commands that clang-tidy reads.
  list(TRANSFORM targets APPEND .cpp)
  add_library(fuzz_sources OBJECT EXCLUDE_FROM_ALL file_case.cpp seeds.cpp ${targets})
  target_link_libraries(fuzz_sources PRIVATE pointmill_test_support)
  return()
endif()

pointmill_require(Catch2)
pointmill_require(nlohmann_json)
add_subdirectory(../support support)

add_library(fuzz_readers STATIC file_case.cpp ${samples})
target_link_libraries(fuzz_readers PUBLIC pointmill_test_support Threads::Threads)
# Coverage of these would steer the search towards our own checks, and slow it.
foreach(helper fuzz_readers pointmill_test_support)
  target_compile_options(${helper} PRIVATE -fno-sanitize=fuzzer-no-link)
endforeach()
set(steps pointmill_types pointmill_kernels pointmill_scalar pointmill_ternary)

foreach(target IN LISTS targets ITEMS seeds)
  add_executable(fuzz_${target} ${target}.cpp)
  target_include_directories(fuzz_${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(fuzz_${target} PRIVATE -fno-sanitize=fuzzer-no-link)
  if(NOT target STREQUAL seeds)
    target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
  endif()
endforeach()
target_link_libraries(fuzz_decoders PRIVATE pointmill_settings ${steps})
target_link_libraries(fuzz_other_files PRIVATE fuzz_readers pointmill_formats ${steps})
target_link_libraries(fuzz_point_files PRIVATE fuzz_readers pointmill_formats ${steps})
target_link_libraries(fuzz_seeds PRIVATE fuzz_readers pointmill_formats ${steps})
