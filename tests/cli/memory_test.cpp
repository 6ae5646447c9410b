// --memory-limit holds for the whole program, and endless input is refused.
#include "tests/cli/shell.hpp"

namespace pointmill::test {
namespace {

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool has_shadow_memory = true;
#else
constexpr bool has_shadow_memory = false;
#endif

/// Runs `pointmill` in a script with 8 MiB to work in. The system then holds its heap and stack to
/// 32 MiB, which each input or output below would overrun.
std::string confined(const std::string& script) {
  return std::string("pointmill() ( ") + (has_shadow_memory ? "" : "ulimit -d 32768; ") +
         "exec pointmill \"$@\" --memory-limit 8M --threads 1 --backend cpu )\n" + script;
}

}  // namespace

TEST_CASE("msm holds no large file in memory under a limit, and needs no disk without one") {
  const Shell shell;
  shell.output(R"(
    pointmill generate --count 1 --encoding montgomery --binary -o point
    { head -c $((32 * 1200000 - 1)) /dev/zero; printf '\1'; } >scalars
    { head -c $((96 * 1199999)) /dev/zero; cat point; } >points
    { head -c $((64 * 1200000 - 1)) /dev/zero | tr '\0' 0; echo 1; } >one-line)");
  const std::string point =
      shell.output("pointmill convert point --encoding montgomery --to-encoding zcash");
  const std::string command =
      "pointmill msm --points points --encoding montgomery --to-encoding zcash --no-validate "
      "--scalars ";
  CHECK(shell.output(confined(command + "scalars --strict-scalars")) == point);
  CHECK(shell.output(confined("cat one-line | " + command + "-")) == point);
  CHECK(shell.output(confined(command + "scalars --batch 2") + " | tail -n 1") == point);
  const std::string without_folder = "TMPDIR=nowhere " + command + "one-line";
  shell.fails(without_folder + " --memory-limit 8M", 3, {"one-line", "nowhere", "TMPDIR"});
  CHECK(shell.output(without_folder) == point);
}

TEST_CASE("long messages and long reports stay within the limit") {
  const Shell shell;
  shell.output(
      R"(for _ in {1..50}; do head -c 1000000 /dev/zero | tr '\0' x; echo; done >messages)");
  CHECK(shell.output(confined("pointmill hash messages --dst D")) ==
        shell.output("pointmill hash messages --dst D"));
  CHECK(shell.output(confined(R"(
    head -c $((48 * 1000000)) /dev/zero | tr '\0' '\377' |
      { pointmill validate - --format raw --json || test $? = 1; } | grep -o bad_encoding | wc -l)")) ==
        "1000000\n");
}

TEST_CASE("input that never ends its line is refused") {
  const Shell shell;
  const std::string endless = "tr '\\0' a </dev/zero | pointmill ";
  shell.fails(endless + "validate -", 2, {"line 1", "limit of 1048576"});
  shell.fails(endless + "decode -", 2, {"line 1", "limit of 1048576"});
  shell.fails("pointmill hash /dev/zero --dst D", 2, {"line 1", "limit of 268435456"});
  for (const std::string input : {"lines", "hex"}) {
    shell.fails(confined((endless + "hash - --dst D --input ").append(input)), 3,
                {"line 1", "memory limit"});
  }
  if (!has_shadow_memory) {
    shell.fails("ulimit -d 32768; pointmill hash /dev/zero --dst D", 3, {"no memory"});
  }
}

}  // namespace pointmill::test
