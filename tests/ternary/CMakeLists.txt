set(sources)
if(POINTMILL_PROGRAM)
  list(APPEND sources ../cli/shell.cpp)
endif()
pointmill_test(ternary BACKENDS OPTIMISED SOURCES ${sources})
target_compile_options(ternary_tests PRIVATE -Wno-psabi)
if(POINTMILL_PROGRAM)
  add_dependencies(ternary_tests pointmill_cli)
  target_compile_definitions(ternary_tests PRIVATE
    POINTMILL_PROGRAM_FOLDER="$<TARGET_FILE_DIR:pointmill_cli>")
endif()

# The paper's table. It checks its results, so a short run is a test.
add_executable(ternary_table ${PROJECT_SOURCE_DIR}/bench/ternary_table.cpp)
target_include_directories(ternary_table PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(ternary_table PRIVATE pointmill pointmill_settings)
target_compile_options(ternary_table PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O2>)
add_test(NAME ternary_table COMMAND ternary_table --quick)
