#!/usr/bin/env bash
# without_avx512_test.sh PROGRAM PROCESSOR GROUP...: on a PROCESSOR of qemu's that lacks AVX-512, the
# program must use AVX2, ADX, SHA and carry-less products only if they are there. A missing test of
# a feature, or an inline function that the linker took from a vector target's file, would stop it
# with an illegal instruction. So every operation runs, and must give the native results.
# shellcheck source=tests/tooling/common.sh
source "$(dirname "$0")/common.sh"
program=$1
processor=$2
shift 2

command -v qemu-x86_64 >/dev/null || skip "qemu-user is not installed"
emulated() { qemu-x86_64 -cpu "$processor,check=off" "$program" "$@"; }
same_as_native() {
  "$program" "$@" >native
  emulated "$@" >output
  [[ -s native ]] || fail "no output: $*"
  cmp native output || fail "different output: $*"
}
has() { grep -qF "\"$1\"" about; }

backend=scalar
if [[ $processor != Nehalem && " $* " =~ \ (bls12-381|bls12-377|bn254)-g[12]\  ]]; then
  backend=cpu-avx2
fi

emulated info
for group in "$@"; do
  on=(--group "$group")
  "$program" info "${on[@]}" --json >about
  same_as_native generate "${on[@]}" --count 40
  mv output points
  method=exact
  if has bucket; then method=bucket; fi
  emulated validate points "${on[@]}" --backend cpu --method $method --json >report
  grep -E "\"backend\": ?\"$backend\"" report || fail "$group: $(<report)"
  if has msm; then
    "$program" generate "${on[@]}" --count 40 --uncompressed -o both --scalars scalars
    same_as_native msm "${on[@]}" --points both --uncompressed --scalars scalars
  fi
  if has hash; then same_as_native hash points "${on[@]}" --dst test --input hex; fi
  # The benchmark checks its keys.
  if has keygen; then emulated bench keygen "${on[@]}" --log2n 3 --repeat 1; fi
  has encode || continue

  emulated encode points "${on[@]}" >uniform
  same_as_native decode uniform "${on[@]}"
  # A Curve25519 point comes back with a part of low order.
  [[ $group == curve25519 ]] || cmp output points || fail "$group: decoding did not undo encoding"
done
