# The linters. They are pinned because a new release brings new findings and new formatting.
name: pointmill-lint
channels:
  - conda-forge
dependencies:
  - clang-tools=22
  - clang-22 # has the compiler's own headers, which clang-tidy needs
  - ruff=0.16
  - mypy=2
  - shellcheck=0.11
  - python=3.11
