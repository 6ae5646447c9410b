#!/usr/bin/env bash
# usage: gpu_report_test.sh GPU_STEPS
# Rehearses bench/gpu/report on the test build, in the simulator or on a GPU.
here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
# shellcheck source=tests/tooling/common.sh
source "$here/common.sh"

read -ra launcher <<<"${POINTMILL_CUDA_LAUNCHER:-}"
[[ ${#launcher[@]} -gt 0 ]] || nvidia-smi -L >/dev/null 2>&1 ||
  skip "there is no GPU, and POINTMILL_CUDA_LAUNCHER is not set"

report() { "${launcher[@]}" "$here/../../bench/gpu/report" -o report.md --groups bls12-381-g1 "$@"; }
has() { grep -qF -e "$1" report.md || fail "the report lacks '$1':"$'\n'"$(<report.md)"; }

# A sanitizer that only notes how it was called, and finds a fault if there is a file of that name.
cat >sanitizer <<'END'
#!/usr/bin/env bash
echo "$*" >>calls
[[ $2 == initcheck && -e fault ]] || exit 0
echo "========= a read of junk"
exit 1
END
chmod +x sanitizer

report --program "$1" --log2n 3 --sanitizer ./sanitizer || fail "the rehearsal failed"
has "| CUDA against the processor | passed"
has "| bls12-381-g1 | find bad points | 8 | the same |"
has "| bls12-381-g1 | msm, all-equal | 8 | the same |"
has "| bls12-381-g1 | encode | 8 | checked |"
has "| bls12-381-g1 | ntt | 8 | the same |"
has "| bls12-381-g1 | prove | 8 | checked |"
has "| validate a file | 8 |"
has "at least 150 M points a second"
has "| msm, prepared bases with multiples | 8 |"
has "| msm, longest_run (now 256) | 1,024 |"
grep -qxF -e "--tool memcheck --error-exitcode 1 $1 agreement bls12-381-g1 3" calls ||
  fail "the sanitizer was called as: $(<calls)"
if "${launcher[@]}" printenv GPUSIM_CACHE >/dev/null; then
  has "no timings"
  ! grep -E 'items/s|ns/item|\.[0-9]+ (ms|ns|M) |[0-9] s\)|best' report.md || fail "a simulator's times are shown"
else
  has "without copies"
fi

# What goes wrong is in the report and in the exit status.
cat >wrong <<'END'
#!/usr/bin/env bash
[[ $1 != agreement ]] || { echo "a sum differs" >&2 && exit 1; }
END
chmod +x wrong
! report --program ./wrong --sanitizer ./sanitizer || fail "a wrong result passed"
has "| CUDA against the processor | **FAILED**"
has "a sum differs"
! grep Benchmark report.md || fail "wrong kernels were timed"

touch fault
! report --program true --sanitizer ./sanitizer || fail "a read of junk passed"
has "| compute-sanitizer initcheck | **FAILED**"
has "a read of junk"

# Rows are written as they come, so a run that is killed leaves them.
cat >killed <<'END'
#!/usr/bin/env bash
[[ $1 == goals ]] || exit 0
echo "| an early row |"
grep -q "an early row" report.md && kill "$(<pid)" && exec sleep 20
END
chmod +x killed
! "${launcher[@]}" bash -c 'echo $$ >pid && exec "$@"' - "$here/../../bench/gpu/report" -o report.md --program ./killed ||
  fail "a run that was killed passed"
has "| an early row |"
has "| Interrupted |"
