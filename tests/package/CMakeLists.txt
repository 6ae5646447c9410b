# A user's project, for .ci/package. It takes pointmill from POINTMILL_SOURCE, or else as installed.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(POINTMILL_SOURCE)
  add_subdirectory(${POINTMILL_SOURCE} pointmill)
else()
  find_package(pointmill 0.1 REQUIRED COMPONENTS static)
endif()

add_library(consumer OBJECT consumer.cpp)
target_link_libraries(consumer PRIVATE pointmill::pointmill)
foreach(kind IN ITEMS pointmill static shared)
  add_executable(with_${kind} $<TARGET_OBJECTS:consumer>)
  target_link_libraries(with_${kind} PRIVATE pointmill::${kind})
endforeach()
