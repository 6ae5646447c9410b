#!/usr/bin/env bash
# `./run test --full` hands .ci/slow a CUDA launcher that works, also from a path with a space.
# The build tools and the simulator are mocks.
# shellcheck source=tests/tooling/common.sh
source "$(dirname "$0")/common.sh"
project=$(dirname "$0")/../..

# mock FILE COMMAND
mock() {
  mkdir -p "${1%/*}"
  printf '#!/bin/sh\n%s\n' "$2" >"$1"
  chmod +x "$1"
}

checkout="my work/pointmill"
mkdir -p "$checkout"/{tools,build/test}
cp "$project"/{run,CMakePresets.json} "$checkout"
cp "$project/tools/environment.sh" "$checkout/tools"
for tool in ctest g++ ninja nvcc nvidia-smi; do mock "bin/$tool" :; done
mock bin/cmake 'echo cmake version 3.25'
mock "my work/shared/gpusim/run" 'echo "simulated $*"'
mock "$checkout/.ci/slow" "\$POINTMILL_CUDA_LAUNCHER slow-check"

env -i PATH="$scratch/bin:$PATH" POINTMILL_TOOLS=system "$checkout/run" test --full >output ||
  fail "./run test --full exits with $?"
grep -q '^simulated .* slow-check$' output || fail ".ci/slow did not reach the simulator"
