# For .ci/timing: only clang has MemorySanitizer.
name: pointmill-clang
channels:
  - conda-forge
dependencies:
  - clangxx=22
  - compiler-rt=22
