# shellcheck shell=bash
# Conda environments for ./run and .ci/lint. The script that sources this sets $root.
: "${root:?}"

have() { command -v "$1" >/dev/null; }

fail() {
  echo "${0##*/}: $*" >&2
  exit 2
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
