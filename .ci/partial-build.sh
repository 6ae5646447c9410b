# shellcheck shell=bash
# Tests a build that has only some groups. The script that sources this sets $root.
: "${root:?}"
# shellcheck source=tools/environment.sh
source "$root/tools/environment.sh"

# Sets $compiler to the CMake arguments that choose the compiler and packages of ./run test.
use_test_compiler() {
  compiler=()
  use_environment build "$root/environment.yml" || return 0
  # shellcheck disable=SC2034 # for the caller
  compiler=("-DCMAKE_CXX_COMPILER=$prefix/bin/$(uname -m)-conda-linux-gnu-g++"
    "-DCMAKE_PREFIX_PATH=$prefix")
}

# test_partial_build NAME GROUPS "SUITE..." CMAKE_ARGUMENT...: builds those folders of tests/ in
# build/NAME, and runs their quick cases.
test_partial_build() {
  local folder=$root/build/$1 groups=$2 names settings=("${@:4}")
  read -ra names <<<"$3"

  # Cases for the other groups are skipped. The only other cause of a skip is ruled out here.
  unset POINTMILL_FAIL_ON_SKIP
  POINTMILL_VECTORS=$(realpath -m "${POINTMILL_VECTORS:-${root%/*}/shared/vectors}")
  [[ -d $POINTMILL_VECTORS ]] || fail "POINTMILL_VECTORS must name the folder of outside vectors"
  export POINTMILL_VECTORS

  unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS
  if have ninja; then settings+=(-G Ninja); fi
  if use_ccache; then settings+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
  cmake -S "$root" -B "$folder" --log-level=NOTICE "-DPOINTMILL_GROUPS=$groups" \
    -DPOINTMILL_TESTS=ON -DPOINTMILL_PROGRAM=OFF -DPOINTMILL_PRECOMPILE=ON "${settings[@]}"
  cmake --build "$folder" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" \
    --target "${names[@]/%/_tests}"
  ctest --test-dir "$folder" --parallel "${CTEST_PARALLEL_LEVEL:-$(nproc)}" --output-on-failure \
    --no-tests=error --tests-regex "^($(IFS='|' && echo "${names[*]}"))\\." \
    --label-exclude full --exclude-regex '^kernels\.isolation$'
}
