# Programs that the scripts here build by name. None needs a package.
include(${PROJECT_SOURCE_DIR}/host/cli/Measuring.cmake)

add_executable(gpu_steps gpu/agreement.cpp gpu/goals.cpp gpu/main.cpp gpu/timings.cpp)
target_link_libraries(gpu_steps PRIVATE pointmill_measuring)

if(TARGET pointmill_ifma)
  add_executable(multiplier_limits multiplier/main.cpp multiplier/ifma.cpp multiplier/scalar.cpp
    ${PROJECT_SOURCE_DIR}/kernels/common/cpu_features.cpp)
  target_include_directories(multiplier_limits PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(multiplier_limits PRIVATE pointmill_settings)
  # The chains are compiled as the library's are.
  foreach(target ifma scalar)
    set_source_files_properties(multiplier/${target}.cpp PROPERTIES
      COMPILE_OPTIONS $<TARGET_PROPERTY:pointmill_${target},COMPILE_OPTIONS>)
  endforeach()
endif()
