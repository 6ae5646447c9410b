if(NOT POINTMILL_PROGRAM)
  return()
endif()

pointmill_test(cli BACKENDS SOURCES
  shell.cpp LINK pointmill_measuring)
add_dependencies(cli_tests pointmill_cli)
target_compile_definitions(cli_tests PRIVATE
  POINTMILL_PROGRAM_FOLDER="$<TARGET_FILE_DIR:pointmill_cli>")
