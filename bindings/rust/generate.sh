#!/usr/bin/env bash
# usage: generate.sh [--check]
# Writes src/sys.rs from the C header, with Debian 12's `bindgen` and `libclang-dev`. The result is
# committed, so that users need neither. Nor does --check: it compares the header's checksum.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")"

header=../../include/pointmill/pointmill.h
# Comments and layout do not count.
sum=$(sed 's,//.*,,' $header | tr -d '[:space:]' | sha256sum | cut -c1-16)
origin="// Written by generate.sh, from the pointmill.h whose checksum is $sum."

if [[ $* == --check ]]; then
  grep -qxF "$origin" src/sys.rs && exit
  echo "src/sys.rs is out of date: run bindings/rust/generate.sh" >&2
  exit 1
fi

bindgen $header --output src/sys.rs --raw-line "$origin" --no-doc-comments --no-layout-tests \
  --size_t-is-usize --with-derive-default --ctypes-prefix ::std::ffi --no-rustfmt-bindings \
  --allowlist-function 'pointmill_.*' --allowlist-var 'POINTMILL_.*'
rustfmt --edition 2021 src/sys.rs
