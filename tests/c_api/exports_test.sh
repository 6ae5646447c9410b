#!/usr/bin/env bash
# exports_test.sh NM SHARED STATIC HEADERS: the shared library exports the public names, and no more.
# shellcheck source=tests/tooling/common.sh
source "$(dirname "$0")/../tooling/common.sh"
nm=$1 shared=$2 static=$3 headers=$4
export LC_ALL=C

# names: the demangled symbols from nm's listing, without their addresses and kinds.
names() { cut -d' ' -f3- | sort -u; }
"$nm" --dynamic --defined-only --demangle "$shared" | names >exported

# The C functions are exactly those of the header.
grep -v '^ *\(//\|typedef\)' "$headers/pointmill.h" | grep -o '\bpointmill_[a-z_]*(' | tr -d '(' |
  sort -u >declared
grep -qx pointmill_msm declared || fail "the header was not understood"
diff declared <(grep -x 'pointmill_[a-z_]*' exported) || fail "the C exports are not the header's"

# Every other export is in namespace pointmill, under a name that a public header has.
grep -vx 'pointmill_[a-z_]*' exported | sed -E 's/^(typeinfo( name)?|vtable) for //' >cpp
if grep -v '^pointmill::' cpp; then fail "these exports are not ours"; fi
if grep -E '^pointmill::(ternary::)?[a-z_]+::' cpp | grep -vE '^pointmill::ternary::\w+[(:[]'; then
  fail "these exports are internal"
fi
sed -E 's/^pointmill::(\w+).*/\1/' cpp | sort -u | while read -r name; do
  grep -qw "$name" "$headers"/*.hpp || fail "no public header has pointmill::$name"
done

# No public function or member of the static library is missing.
"$nm" --defined-only --demangle "$static" | grep ' T ' | names |
  grep -E '^pointmill::(ternary::)?([A-Z]\w*::)?[^:( ]+(\[abi:\w+\])?\(' >defined
grep -q '^pointmill::Engine::msm(' defined || fail "the static library was not understood"
comm -23 defined exported | while read -r symbol; do
  name=$(sed -E 's/^pointmill::(\w+).*/\1/' <<<"$symbol")
  if grep -qw "$name" "$headers"/*.hpp; then fail "$symbol is not exported"; fi
done
grep -qx 'typeinfo for pointmill::Error' exported || fail "Error's type information is hidden"
