# shellcheck shell=bash
# What ./run and the scripts of .ci share. The script that sources this sets $root.
: "${root:?}"

have() { command -v "$1" >/dev/null; }

fail() {
  echo "${0##*/}: $*" >&2
  exit 2
}

# choose KIND "NAME..." [ARGUMENT...]: sets $chosen to the arguments, or with none to all the names.
choose() {
  local name
  chosen=("${@:3}")
  ((${#chosen[@]})) || read -ra chosen <<<"$2"
  for name in "${chosen[@]}"; do
    [[ " $2 " == *" $name "* ]] || fail "no $1 '$name'; they are: $2"
  done
}

# run_checks: calls check_NAME for each name in $chosen, and fails at the end if any of them did.
run_checks() {
  local name start failed=()
  for name in "${chosen[@]}"; do
    start=$SECONDS
    # In the background, since `set -e` would not hold inside a function called as a condition.
    "check_$name" &
    wait $! || failed+=("$name")
    echo "${0##*/}: $name took $((SECONDS - start)) s"
  done
  ((${#failed[@]} == 0)) || fail "failed: ${failed[*]}"
}

# POINTMILL_EMULATE_IFMA=1 rehearses a processor without it.
has_ifma() { [[ -z ${POINTMILL_EMULATE_IFMA:-} ]] && grep -qw avx512ifma /proc/cpuinfo; }

# Returns 1 if there is no ccache. The build folders are siblings, so with relative paths they share
# their objects. Without the sloppiness, ccache stores nothing that uses a precompiled header.
use_ccache() {
  have ccache || return 1
  export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1 CCACHE_SLOPPINESS=pch_defines,time_macros
  # A miss then costs no run of the preprocessor.
  export CCACHE_DEPEND=1
}

conda_tool() {
  local tool
  for tool in micromamba mamba conda; do
    type -P "$tool" && return
  done
  return 1
}

# environment_prefix NAME: where that environment lives. Conda's compilers break under a path with
# spaces or other special characters, so such a checkout keeps its environments elsewhere.
environment_prefix() {
  local base checkout
  if [[ $root =~ ^[A-Za-z0-9_./+-]+$ ]]; then
    echo "$root/.env/$1"
    return
  fi
  read -r checkout _ < <(cksum <<<"$root")
  for base in "${XDG_CACHE_HOME:-}" "${HOME:+$HOME/.cache}"; do
    if [[ $base =~ ^/[A-Za-z0-9_./+-]+$ ]]; then
      echo "$base/pointmill/env-$checkout/$1"
      return
    fi
  done
  fail "conda's compilers do not work under '$root': set XDG_CACHE_HOME to a path without spaces"
}

# packages FILE: the dependencies of an environment file, one a line.
packages() { sed -n '/^dependencies:/,$ s/^ *- *\([^ #]*\).*/\1/p' "$1"; }

# use_environment NAME FILE: puts the environment first on PATH, and sets $prefix to it. It is
# created if it is missing, has moved, or holds other packages than FILE lists. It is not activated:
# that would add -march=nocona and -O2 to every compile. Returns 1 if the system's tools must serve.
use_environment() {
  local file=$2 record tool wanted
  [[ ${POINTMILL_TOOLS:-} != system ]] || return 1
  tool=$(conda_tool) || [[ -d $root/.env/$1 ]] || return 1
  prefix=$(environment_prefix "$1") || exit
  mapfile -t wanted < <(packages "$file")
  record="$prefix ${wanted[*]}"
  if [[ ! -f $prefix/.packages || $(<"$prefix/.packages") != "$record" ]]; then
    [[ -n $tool ]] || return 1
    echo "Installing ${file#"$root"/} into $prefix" >&2
    rm -rf "$prefix"
    "$tool" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
      "${wanted[@]}" >&2 </dev/null ||
      fail "${tool##*/} could not install ${file#"$root"/}; POINTMILL_TOOLS=system builds without it"
    echo "$record" >"$prefix/.packages"
  fi
  PATH=$prefix/bin:$PATH
}
