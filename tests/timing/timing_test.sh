#!/usr/bin/env bash
# usage: timing_test.sh scalar|avx2|ifma TIMING_CHECK
# The constant-time steps must pass the memory checker, and hash-and-check must not.
set -uo pipefail

target=$1
caught=42
checker=(env "MSAN_OPTIONS=exitcode=$caught")
if [[ $target != ifma ]]; then
  checker=(valgrind --quiet --exit-on-first-error=yes "--error-exitcode=$caught")
fi

"${checker[@]}" "$2" "$target" safe || exit
"${checker[@]}" "$2" "$target" leaky 2>/dev/null
if (($? != caught)); then
  echo "hash-and-check branches on its message, and the checker did not notice" >&2
  exit 1
fi
