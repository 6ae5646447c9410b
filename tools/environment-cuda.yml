# The CUDA Toolkit. ./run installs it only for a build with CUDA.
name: pointmill-cuda
channels:
  - conda-forge
dependencies:
  - cuda-version=13.0
  - cuda-nvcc
  - cuda-cudart-dev
  - cuda-cudart-static
  - cuda-cccl
  - cuda-cuobjdump
  - cuda-nvdisasm
  - cuda-nvtx-dev
