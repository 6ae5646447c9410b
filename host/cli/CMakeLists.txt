pointmill_require(CLI11)
pointmill_require(nlohmann_json)
pointmill_require(indicators)

include(Measuring.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.cpp arguments/*.cpp commands/*.cpp output/*.cpp)
list(REMOVE_ITEM sources ${pointmill_measuring_sources})
add_executable(pointmill_cli ${sources})
set_target_properties(pointmill_cli PROPERTIES OUTPUT_NAME pointmill)
pointmill_compile_together(pointmill_cli)
target_link_libraries(pointmill_cli PRIVATE
  pointmill_measuring CLI11::CLI11 nlohmann_json::nlohmann_json indicators::indicators)
# CLI11's functions are compiled once, in cli11.cpp.
target_compile_definitions(pointmill_cli PRIVATE CLI11_COMPILE)
set_property(SOURCE arguments/cli11.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
# CLI11 and nlohmann_json are slow to optimise. The loops over items are in pointmill_measuring.
target_compile_options(pointmill_cli PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)

# Loading a shared C++ runtime is a good part of a small job's time. A shared pointmill library
# needs that runtime anyway, and exceptions must not cross between two.
include(CheckLinkerFlag)
check_linker_flag(CXX "-static-libstdc++;-static-libgcc" POINTMILL_HAS_STATIC_RUNTIME)
if(POINTMILL_HAS_STATIC_RUNTIME AND NOT BUILD_SHARED_LIBS AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  target_link_options(pointmill_cli PRIVATE -static-libstdc++ -static-libgcc)
endif()
