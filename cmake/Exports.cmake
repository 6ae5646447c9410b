# pointmill_write_exports(FILE): a linker version script that exports the C API, and those names of
# namespace pointmill that a public header declares at its top level. Visibility attributes would
# still export the standard library's templates and the static CUDA runtime.
function(pointmill_write_exports file)
  # A new header changes pointmill.hpp, so the list need not be checked at every build.
  file(GLOB headers ${PROJECT_SOURCE_DIR}/include/pointmill/*.hpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})

  set(type "\n(class|struct) ([A-Za-z0-9]+)( :| {| final)")
  set(function "\n([^ /#\n][^(\n]* )?([a-z][a-z0-9_]*)\\(")
  set(names ternary)
  foreach(header IN LISTS headers)
    file(READ ${header} text)
    # These would split or join the items of a CMake list.
    string(REGEX REPLACE "[][;]" "" text "${text}")
    foreach(pattern IN ITEMS "${type}" "${function}")
      string(REGEX MATCHALL "${pattern}" declarations "${text}")
      list(TRANSFORM declarations REPLACE "${pattern}" "\\2")
      list(APPEND names ${declarations})
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES names)

  # Mangled names: a demangled template starts with its return type, which a pattern would match.
  set(script "{\n  global:\n    pointmill_*;\n")
  foreach(name IN LISTS names)
    string(LENGTH ${name} length)
    # Functions, const members, and a class's type information and virtual table.
    foreach(kind IN ITEMS N NK "T[ISV]N")
      string(APPEND script "    _Z${kind}9pointmill${length}${name}*;\n")
    endforeach()
  endforeach()
  file(CONFIGURE OUTPUT ${file} CONTENT "${script}  local:\n    *;\n};\n")
endfunction()
