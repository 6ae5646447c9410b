add_library(kernel_probes OBJECT probes_scalar.cpp probes_portable.cpp)
set_source_files_properties(probes_portable.cpp PROPERTIES
  COMPILE_DEFINITIONS "PM_TARGET=portable;PM_NO_ASSEMBLY=")
target_link_libraries(kernel_probes PRIVATE pointmill_settings)
target_include_directories(kernel_probes PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(kernel_probes PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-O1;-Wno-psabi>")
if(TARGET pointmill_ifma)
  set(checked probes_ifma.cpp)
  # An emulated library checks its own bounds.
  if(NOT POINTMILL_EMULATE_IFMA)
    list(APPEND checked checked_point_steps.cpp checked_hash_steps.cpp checked_pairing_steps.cpp)
  endif()
  target_sources(kernel_probes PRIVATE ${checked})
  set_source_files_properties(${checked} PROPERTIES
    COMPILE_DEFINITIONS "PM_TARGET=ifma_checked;POINTMILL_CHECK_BOUNDS")
  target_compile_definitions(kernel_probes INTERFACE POINTMILL_TEST_IFMA)
endif()
if(TARGET pointmill_avx2)
  target_sources(kernel_probes PRIVATE probes_avx2.cpp)
  set_source_files_properties(probes_avx2.cpp PROPERTIES
    COMPILE_DEFINITIONS "PM_TARGET=avx2_checked;POINTMILL_CHECK_BOUNDS")
  target_compile_definitions(kernel_probes INTERFACE POINTMILL_TEST_AVX2)
  add_test(NAME kernels.isolation.avx2 COMMAND_EXPAND_LISTS
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/isolation_test.sh $<TARGET_OBJECTS:pointmill_avx2>)
endif()
if(POINTMILL_EMULATE_IFMA)
  target_compile_definitions(kernel_probes PUBLIC POINTMILL_EMULATE_IFMA)
endif()
if(POINTMILL_CUDA)
  target_sources(kernel_probes PRIVATE probes_cuda.cu)
  target_link_libraries(kernel_probes PRIVATE pointmill_cuda_settings)
  target_compile_definitions(kernel_probes INTERFACE POINTMILL_TEST_CUDA)
endif()

pointmill_test(kernels BACKENDS OPTIMISED LINK pointmill kernel_probes)

if(TARGET pointmill_ifma AND NOT POINTMILL_EMULATE_IFMA)
  add_test(NAME kernels.isolation COMMAND_EXPAND_LISTS
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/isolation_test.sh $<TARGET_OBJECTS:pointmill_ifma>)
endif()

if(POINTMILL_CUDA)
  add_test(NAME kernels.carry_flag COMMAND_EXPAND_LISTS
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/carry_flag_test.sh $<TARGET_OBJECTS:pointmill_cuda>)
endif()
