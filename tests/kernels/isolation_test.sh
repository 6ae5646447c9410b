#!/usr/bin/env bash
# usage: isolation_test.sh OBJECT...
# In a vector target's objects, a function that the linker may share with other objects must use no
# instruction beyond the baseline. Only names that mention the target's namespace are never shared.
set -euo pipefail

for object in "$@"; do
  objdump --disassemble --no-show-raw-insn "$object" |
    awk -v object="$object" '
      NR == FNR { if ($2 == "W") shared["<" $3 ">:"] = 1; next }
      /^[0-9a-f]+ <.*>:$/ { name = $2 }
      $2 ~ /^(v[a-z]|k[a-z]|mulx|s[ah][lr]x|rorx|andn$|bls|bzhi|bextr)/ {
        vector = 1
        if (name in shared && name !~ /4ifma|4avx2/ && !seen[name]++) { print object ": " name; bad = 1 }
      }
      END { exit bad || !vector }
    ' <(nm "$object") -
done
