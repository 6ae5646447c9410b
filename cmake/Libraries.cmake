# The library in both kinds, from the same objects. The target `pointmill` is the kind that
# BUILD_SHARED_LIBS picks. This adds the other, and names both: pointmill::static and
# pointmill::shared, whose real targets are in ${pointmill_static} and ${pointmill_shared}.
include(${CMAKE_CURRENT_LIST_DIR}/Exports.cmake)
include(GNUInstallDirs)

if(BUILD_SHARED_LIBS)
  set(pointmill_shared pointmill)
  set(pointmill_static pointmill_static)
  set(other_kind pointmill_static)
  add_library(pointmill_static STATIC)
else()
  set(pointmill_shared pointmill_shared)
  set(pointmill_static pointmill)
  set(other_kind pointmill_shared)
  add_library(pointmill_shared SHARED)
endif()
add_library(pointmill::static ALIAS ${pointmill_static})
add_library(pointmill::shared ALIAS ${pointmill_shared})

get_target_property(objects pointmill SOURCES)
get_target_property(dependencies pointmill LINK_LIBRARIES)
target_sources(${other_kind} PRIVATE ${objects})
target_link_libraries(${other_kind} PRIVATE ${dependencies})
if(NOT POINTMILL_INSTALL)
  set_target_properties(${other_kind} PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

foreach(library IN ITEMS pointmill ${other_kind})
  set_target_properties(${library} PROPERTIES OUTPUT_NAME pointmill LINKER_LANGUAGE CXX)
  target_compile_features(${library} PUBLIC cxx_std_20)
  target_include_directories(${library} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()

# A linker with a sysroot, such as conda's, does not follow the library's own path to the runtime.
if(POINTMILL_CUDA AND CMAKE_CUDA_RUNTIME_LIBRARY STREQUAL "Shared")
  find_package(CUDAToolkit REQUIRED)
  target_link_options(${pointmill_shared} INTERFACE "LINKER:-rpath-link,${CUDAToolkit_LIBRARY_DIR}")
endif()

set(exports ${PROJECT_BINARY_DIR}/exports.map)
pointmill_write_exports(${exports})
target_link_options(${pointmill_shared} PRIVATE "LINKER:--version-script=${exports}")
# A minor release may add members to the C++ option structs, which changes their layout.
set_target_properties(${pointmill_shared} PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LINK_DEPENDS ${exports})
