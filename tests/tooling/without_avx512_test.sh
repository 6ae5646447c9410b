#!/usr/bin/env bash
# without_avx512_test.sh PROGRAM GROUP...: valgrind's processor has no AVX-512, so the program must
# pick `scalar` there. An inline function that the linker took from an AVX-512 file would stop it
# with an illegal instruction, so every operation runs, and must give the native results.
# shellcheck source=tests/tooling/common.sh
source "$(dirname "$0")/common.sh"
program=$1
shift

command -v valgrind >/dev/null || skip "valgrind is not installed"
emulated() { valgrind --tool=none --quiet "$program" "$@"; }
same_as_native() {
  "$program" "$@" >native
  emulated "$@" >output
  [[ -s native ]] || fail "no output: $*"
  cmp native output || fail "different output: $*"
}

emulated info
for group in "$@"; do
  on=(--group "$group")
  same_as_native generate "${on[@]}" --count 40 --scalars scalars
  mv output points
  emulated validate points "${on[@]}" --backend cpu --method bucket --json >report
  grep -E '"backend": ?"scalar"' report || fail "$group: $(<report)"
  same_as_native msm "${on[@]}" --points points --scalars scalars
  [[ $group == bls12-381-* ]] || continue

  same_as_native hash points "${on[@]}" --dst test
  emulated encode points "${on[@]}" >uniform
  same_as_native decode uniform "${on[@]}"
  cmp output points || fail "$group: decoding did not undo encoding"
done
