# What `cmake --install` lays down. Every path in it is relative, so the tree can be moved.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/pointmill)
set(staging ${PROJECT_BINARY_DIR}/install)
set(binaries ${pointmill_shared})

# Two export sets, since only the static library needs the CUDA Toolkit where it is used.
foreach(kind IN ITEMS static shared)
  set_target_properties(${pointmill_${kind}} PROPERTIES EXPORT_NAME ${kind})
  install(TARGETS ${pointmill_${kind}} EXPORT pointmill-${kind})
  install(EXPORT pointmill-${kind} NAMESPACE pointmill:: FILE ${kind}-targets.cmake
    DESTINATION ${package_folder})
endforeach()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/pointmill TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/bench/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/bench OPTIONAL)

if(POINTMILL_PROGRAM)
  install(TARGETS pointmill_cli)
  list(APPEND binaries pointmill_cli)
  if(BUILD_SHARED_LIBS)
    file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_property(TARGET pointmill_cli APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${to_libraries}")
  endif()
endif()

set(pc_private "-lstdc++ -lm -pthread")
if(POINTMILL_CUDA)
  find_package(CUDAToolkit REQUIRED)
  set(pc_cuda "cudalibdir=${CUDAToolkit_LIBRARY_DIR}\n")
  if(CMAKE_CUDA_RUNTIME_LIBRARY STREQUAL "Shared")
    string(PREPEND pc_private "-L\${cudalibdir} -lcudart -ldl ")
    # A development build goes on finding the runtime where it was built.
    set_property(TARGET ${binaries} APPEND PROPERTY INSTALL_RPATH ${CUDAToolkit_LIBRARY_DIR})
    # Otherwise CMake pads the path in the build with an empty entry, the current folder.
    if(NOT BUILD_SHARED_LIBS)
      set_target_properties(${binaries} PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
    endif()
  else()
    string(PREPEND pc_private "-L\${cudalibdir} -lcudart_static -ldl -lrt ")
  endif()
endif()

configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/pointmill-config.cmake.in
  ${staging}/pointmill-config.cmake INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(${staging}/pointmill-config-version.cmake
  COMPATIBILITY SameMajorVersion)
install(FILES ${staging}/pointmill-config.cmake ${staging}/pointmill-config-version.cmake
  DESTINATION ${package_folder})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX
  BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig OUTPUT_VARIABLE pc_prefix)
foreach(folder IN ITEMS LIBDIR INCLUDEDIR)
  # An absolute folder takes the place of the prefix.
  cmake_path(APPEND pc_${folder} "\${prefix}" ${CMAKE_INSTALL_${folder}})
endforeach()
configure_file(${CMAKE_CURRENT_LIST_DIR}/pointmill.pc.in ${staging}/pointmill.pc @ONLY)
install(FILES ${staging}/pointmill.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
