pointmill_require(CLI11)
pointmill_require(nlohmann_json)
pointmill_require(indicators)

include(Measuring.cmake)

add_executable(pointmill_cli
  arguments.cpp bench.cpp bench_results.cpp demo.cpp descriptor.cpp file_journal.cpp findings.cpp
  generate.cpp info.cpp items.cpp json.cpp keygen.cpp main.cpp make_points.cpp output.cpp
  parser.cpp point_input.cpp progress.cpp spool.cpp suggest.cpp temporary_file.cpp ternary.cpp
  trace_file.cpp use_points.cpp validate.cpp)
set_target_properties(pointmill_cli PROPERTIES OUTPUT_NAME pointmill)
pointmill_compile_together(pointmill_cli)
target_include_directories(pointmill_cli PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(pointmill_cli PRIVATE
  pointmill_measuring CLI11::CLI11 nlohmann_json::nlohmann_json indicators::indicators)
# These are slow to optimise, and run once.
set_source_files_properties(arguments.cpp parser.cpp PROPERTIES COMPILE_OPTIONS -O1)

# Loading a shared C++ runtime is a good part of a small job's time. A shared pointmill library
# needs that runtime anyway, and exceptions must not cross between two.
include(CheckLinkerFlag)
check_linker_flag(CXX "-static-libstdc++;-static-libgcc" POINTMILL_HAS_STATIC_RUNTIME)
if(POINTMILL_HAS_STATIC_RUNTIME AND NOT BUILD_SHARED_LIBS AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  target_link_options(pointmill_cli PRIVATE -static-libstdc++ -static-libgcc)
endif()
