# Packages of the program and the tests. The library itself needs none.
include(FetchContent)

set(pointmill_source_CLI11 CLIUtils/CLI11 v2.5.0 2.3)
set(pointmill_source_nlohmann_json nlohmann/json v3.12.0 3.11)
set(pointmill_source_indicators p-ranav/indicators v2.3 2.2)
set(pointmill_source_Catch2 catchorg/Catch2 v3.8.1 3.4)

# pointmill_require(PACKAGE): the installed package if it is recent enough, else a pinned release.
macro(pointmill_require package)
  list(GET pointmill_source_${package} 0 repository)
  list(GET pointmill_source_${package} 1 tag)
  list(GET pointmill_source_${package} 2 oldest)
  FetchContent_Declare(${package}
    GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag} GIT_SHALLOW ON SYSTEM
    FIND_PACKAGE_ARGS ${oldest} GLOBAL)
  FetchContent_MakeAvailable(${package})
endmacro()
