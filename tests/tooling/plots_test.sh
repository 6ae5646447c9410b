#!/usr/bin/env bash
# usage: plots_test.sh FOLDER_OF_PROGRAMS
# A small run of bench/plots without the peers, then a drawing with a peer's figures.
bench=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../../bench
# shellcheck source=tests/tooling/common.sh
source "$bench/../tests/tooling/common.sh"

if ! "$bench/plots" --help >/dev/null 2>errors; then
  grep -q 'missing: matplotlib' errors || fail "$(<errors)"
  skip "there is no matplotlib, and no conda to fetch it"
fi

"$bench/plots" --programs "$1" --rounds 1 --max-log2n 4 --peers -o first >table
grep -qF 'Multi-scalar multiplication' first/throughput.svg || fail "a panel is missing"
if grep -qw adx /proc/cpuinfo; then
  grep -qF 'squaring chain' first/limit.svg || fail "the chains are missing"
  grep -qE '^\| msm, 2\^4 \|.* [0-9]+% \|$' table || fail "the table is:"$'\n'"$(<table)"
fi

peer='{"op": "msm", "n": 16, "backend": "blst 0.3", "peer": true, "point_by_point": false, "ns_per_item_min": 9e4},'
sed "s/\"results\": \[/&$peer/" first/figures.json >figures.json
"$bench/plots" --redraw figures.json -o second >/dev/null
grep -qF '>blst 0.3<' second/throughput.svg || fail "the peer is not in the legend"
"$bench/regressions.py" first/figures.json figures.json >/dev/null || fail "the figures do not compare"
