#!/usr/bin/env bash
# commit_blob_test.sh PROGRAM: the example gives c-kzg's commitments, and refuses its bad blob.
# shellcheck source=tests/tooling/common.sh
source "$(dirname "$0")/common.sh"
program=$1

[[ -n ${POINTMILL_VECTORS:-} ]] || skip "POINTMILL_VECTORS is not set"
setup=$POINTMILL_VECTORS/c-kzg/trusted_setup.txt

# field KEY CASE
field() { sed -n "s/.*$1: '0x\(.*\)'/\1/p" "$POINTMILL_VECTORS/c-kzg/blob_to_kzg_commitment/$2.yaml"; }

for name in valid_blob_2 valid_blob_6 invalid_blob_1; do
  blob=$(field blob "$name")
  fold -w 64 <<<"$blob" >"$name.hex"
done

"$program" "$setup" valid_blob_2.hex valid_blob_6.hex >commitments
diff commitments <(field output valid_blob_2 && field output valid_blob_6)

if "$program" "$setup" invalid_blob_1.hex >commitments 2>message; then fail "a scalar of r passed"; fi
[[ ! -s commitments ]] || fail "a bad blob got a commitment"
grep invalid_blob_1 message
