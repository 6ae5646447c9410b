# The cross compiler of .ci/aarch64.
name: pointmill-aarch64
channels:
  - conda-forge
dependencies:
  - gxx_impl_linux-aarch64=15
  - sysroot_linux-aarch64>=2.38 # for Debian 13's Catch2
