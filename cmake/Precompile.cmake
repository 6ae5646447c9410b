# The standard headers take longer to compile than most of our files do. Two things spread that cost.
option(POINTMILL_PRECOMPILE "Precompile the standard headers (g++ only)" OFF)
mark_as_advanced(POINTMILL_PRECOMPILE)

set(pointmill_standard_headers algorithm array atomic bit charconv chrono cmath condition_variable
  cstring deque filesystem functional future map memory mutex numeric optional set span sstream
  stdexcept string string_view thread utility vector)

# pointmill_precompile(TARGET [HEADER...] [LIKE OTHER]): the standard headers and those named, or
# else what OTHER has precompiled, which must have the same flags. For ccache to store the objects,
# see use_ccache in tools/environment.sh.
function(pointmill_precompile target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" LIKE "")
  if(NOT POINTMILL_PRECOMPILE OR NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    return()
  endif()
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fpch-preprocess>)
  if(arg_LIKE)
    target_precompile_headers(${target} REUSE_FROM ${arg_LIKE})
    return()
  endif()
  foreach(header IN LISTS pointmill_standard_headers arg_UNPARSED_ARGUMENTS)
    target_precompile_headers(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<${header}$<ANGLE-R>>")
  endforeach()
endfunction()

# Compiles a target's files as one, so they share their unnamed namespaces, and each template of the
# standard library is optimised once.
function(pointmill_compile_together target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# Called once the library and the program are defined.
function(pointmill_precompile_library)
  pointmill_precompile(pointmill_queue) # It has no definitions of its own, which others would lack.
  foreach(part kernels types formats scheduler jobs c_api measuring)
    if(TARGET pointmill_${part})
      pointmill_precompile(pointmill_${part} LIKE pointmill_queue)
    endif()
  endforeach()
endfunction()
