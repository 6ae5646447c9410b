#!/usr/bin/env bash
# usage: carry_flag_test.sh OBJECT...
# Our carry chains are separate PTX statements, all on .u32. In an object that has them, any other
# use of the carry flag is the compiler's, and may have landed in the middle of one.
set -euo pipefail

chains=0
for object in "$@"; do
  [[ $object == *.cu.o ]] || continue
  uses=$(cuobjdump -ptx "$object" | { grep -oE '\b(add|sub|mad)(c|(\.lo|\.hi)?\.cc)\.[a-z0-9.]+' || true; } | sort -u)
  [[ $uses == *madc.hi.cc.u32* ]] || continue
  chains=$((chains + 1))
  if grep -v '\.u32$' <<<"$uses"; then
    echo "$object: the compiler uses the carry flag" >&2
    exit 1
  fi
done
((chains > 0))
