if(NOT POINTMILL_PROGRAM)
  return()
endif()

pointmill_test(cli BACKENDS SOURCES
  bench_test.cpp measurement_test.cpp memory_test.cpp msm_test.cpp output_test.cpp points_test.cpp
  shell.cpp trace_test.cpp usage_test.cpp validate_test.cpp LINK pointmill_measuring)
add_dependencies(cli_tests pointmill_cli)
target_compile_definitions(cli_tests PRIVATE
  POINTMILL_PROGRAM_FOLDER="$<TARGET_FILE_DIR:pointmill_cli>")
