# What `cpack` makes of the installed tree: a tarball and a Debian package.
set(CPACK_GENERATOR TGZ DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_VENDOR pointmill)
set(CPACK_PACKAGE_FILE_NAME
  pointmill-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION
  "Validates points, computes multi-scalar multiplications and hashes to curves,
on a GPU or the processor. Has the program, the C and C++ libraries and their headers.")
set(CPACK_PACKAGE_CONTACT "The pointmill project" CACHE STRING "The Debian package's maintainer")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "/\\.env/" "/build(-[^/]*)?/")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libs)
# Depends on the C and C++ runtimes that the binaries need, and runs ldconfig.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)

include(CPack)
