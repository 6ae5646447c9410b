# What ./run builds with. tools/environment-cuda.yml adds CUDA, and .ci/environment.yml the linters.
name: pointmill
channels:
  - conda-forge
dependencies:
  # The newest g++ that nvcc 13.0 accepts. conda-forge's Catch2 needs conda-forge's compiler.
  - gxx=15
  - cmake>=3.25
  - ninja
  - ccache
  - cli11>=2.3
  - nlohmann_json>=3.11
  - indicators>=2.2
  - catch2=3
