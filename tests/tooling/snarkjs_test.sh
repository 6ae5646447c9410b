#!/usr/bin/env bash
# snarkjs_test.sh PROGRAM FOLDER: snarkjs accepts our proofs. It is installed in FOLDER, once.
# shellcheck source=tests/tooling/common.sh
source "$(dirname "$0")/common.sh"
program=$1
folder=$2
version=0.7.6

[[ -n ${POINTMILL_VECTORS:-} ]] || skip "POINTMILL_VECTORS is not set"
type -P npm >/dev/null || skip "npm is not installed"
if [[ ! -e $folder/$version ]]; then
  npm install --prefix "$folder" --no-package-lock --no-audit --no-fund --ignore-scripts \
    "snarkjs@$version" || skip "npm cannot install snarkjs"
  touch "$folder/$version"
fi

verify() { "$folder/node_modules/.bin/snarkjs" groth16 verify "$@"; }

for circuit in circom/bn254 groth16-zkey/bls12_381/poseidon; do
  files=$POINTMILL_VECTORS/$circuit
  "$program" prove "$files/circuit.zkey" "$files/witness.wtns" proof.json public.json
  verify "$files/verification_key.json" public.json proof.json || fail "snarkjs refuses $circuit"
done

echo '["1"]' >public.json
if verify "$files/verification_key.json" public.json proof.json; then
  fail "snarkjs accepts the proof for another public input"
fi
