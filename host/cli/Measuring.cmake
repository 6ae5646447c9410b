# pointmill_measuring: the part of `bench` that needs no package, which bench/ shares.
include_guard(GLOBAL)

file(GLOB pointmill_measuring_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/bench/*.cpp
  ${CMAKE_CURRENT_LIST_DIR}/arguments/values.cpp ${CMAKE_CURRENT_LIST_DIR}/output/text.cpp)

# The commit is looked up again when git moves HEAD, or the code that is measured changes.
find_package(Git QUIET)
set(git_files "")
if(GIT_FOUND AND EXISTS ${PROJECT_SOURCE_DIR}/.git)
  foreach(name HEAD logs/HEAD refs/heads)
    execute_process(COMMAND ${GIT_EXECUTABLE} rev-parse --git-path ${name}
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} RESULT_VARIABLE failed
      OUTPUT_VARIABLE path OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    cmake_path(ABSOLUTE_PATH path BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    if(NOT failed AND EXISTS ${path})
      list(APPEND git_files ${path})
    endif()
  endforeach()
endif()
set(commit_source ${PROJECT_BINARY_DIR}/generated/commit.cpp)
add_custom_command(OUTPUT ${commit_source}
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DGIT=${GIT_EXECUTABLE}
    -DOUTPUT=${commit_source} -P ${PROJECT_SOURCE_DIR}/cmake/Commit.cmake
  DEPENDS ${PROJECT_SOURCE_DIR}/cmake/Commit.cmake ${git_files} ${pointmill_measuring_sources} pointmill
  VERBATIM)

add_library(pointmill_measuring STATIC ${pointmill_measuring_sources} ${commit_source})
pointmill_compile_together(pointmill_measuring)
set_property(SOURCE ${commit_source} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(pointmill_measuring PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(pointmill_measuring PUBLIC pointmill pointmill_settings)
