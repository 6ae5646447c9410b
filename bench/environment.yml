# What bench/plots draws with.
name: pointmill-plots
channels:
  - conda-forge
dependencies:
  - python>=3.10
  - matplotlib-base>=3.7
