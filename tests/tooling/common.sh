# shellcheck shell=bash
# What the shell tests share. They run in a folder that is removed afterwards.
set -euo pipefail

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

skip() {
  [[ -z ${POINTMILL_FAIL_ON_SKIP:-} ]] || fail "would be skipped: $*"
  echo "skipped: $*"
  exit 77
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
