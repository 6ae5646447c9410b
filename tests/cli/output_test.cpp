// Output appears whole or not at all, wherever it goes.
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>

#include "tests/cli/shell.hpp"

namespace pointmill::test {
namespace {

/// What a command writes to standard error when that is a terminal.
std::string on_terminal(const Shell& shell, const std::string& command) {
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  REQUIRE(terminal >= 0);
  REQUIRE(unlockpt(terminal) == 0);
  shell.output(command + " 2>" + ptsname(terminal));
  std::string shown;
  std::array<char, 4096> piece{};
  for (ssize_t size = 0; (size = read(terminal, piece.data(), piece.size())) > 0;) {
    shown.append(piece.data(), static_cast<std::size_t>(size));
  }
  close(terminal);
  return shown;
}

}  // namespace

TEST_CASE("hex, binary and JSON output hold the same items") {
  const Shell shell;
  const std::string command = "pointmill generate --count 3000 ";
  const Lines lines = lines_of(shell.output(command));
  REQUIRE(lines.size() == 3000);
  std::string hex;
  for (const std::string& line : lines) hex += line;
  const std::string raw = shell.output(command + "--binary");
  CHECK(Bytes(raw.begin(), raw.end()) == from_hex(hex));
  CHECK(shell.object(command + "--json")["items"] == json(lines));

  const json summary = shell.object(command + "--json -o p");
  CHECK(summary["count"] == 3000);
  CHECK(!summary.contains("items"));
  CHECK(lines_of(shell.output("cat p")) == lines);
  CHECK(shell.object("pointmill generate --count 0 --json")["items"] == json::array());
}

TEST_CASE("a fault late in the input leaves no output, and spares an existing file") {
  const Shell shell;
  shell.output(R"(
    pointmill generate --count 50000 --uncompressed -o good
    { cat good; pointmill generate --count 1 --bad 1 --uncompressed; } >bad-point
    { echo [; sed 's/.*/"&",/' good; echo nonsense; } >bad-line
    echo precious >kept)");
  const Lines before = shell.files();
  for (const std::string output : {"", "-o new", "-o kept", "-o /dev/stdout"}) {
    const std::string command = "pointmill convert --to-uncompressed --memory-limit 16M " + output;
    shell.fails(command + " bad-point", 1, {"index 50000", "line 50001"});
    shell.fails(command + " bad-line", 2, {"line 50002"});
  }
  CHECK(shell.files() == before);
  CHECK(shell.output("cat kept") == "precious\n");

  // This much does not wait in memory.
  const std::string command = "pointmill convert good --to-uncompressed";
  shell.output("TMPDIR=. " + command + " | cmp - good");
  CHECK(shell.files() == before);
  shell.fails("TMPDIR=nowhere " + command, 3, {"nowhere"});
}

TEST_CASE("a failed write is exit code 3, and spares an existing file") {
  const Shell shell;
  shell.write("kept", "precious");
  const std::string command = "pointmill generate --count 1000 ";
  shell.fails("ulimit -f 8; " + command + "-o kept", 3, {"kept", "too large"});
  shell.fails(command + "-o kept --scalars no/folder", 3, {"no/folder"});
  shell.fails(command + "-o kept --scalars /dev/full", 3, {"/dev/full", "No space"});
  shell.fails(command + "--scalars kept >/dev/full", 3, {"standard output", "No space"});
  shell.fails(command + "-o .", 3, {"directory"});
  shell.fails(command + ">&-", 3, {"standard output"});
  CHECK(shell.files() == Lines{"kept"});
  CHECK(shell.output("cat kept") == "precious");
}

TEST_CASE("a run that fails after its files are in place takes them all back") {
  const Shell shell;
  shell.write("kept", "precious");
  const std::string command = "pointmill generate --count 10 --json ";
  for (const std::string files :
       {"-o kept --scalars new", "-o new --scalars kept", "-o new --scalars newer --trace kept"}) {
    shell.fails(command + files + " >/dev/full", 3, {"standard output", "No space"});
  }
  // The second file cannot take its place, as a folder has taken it meanwhile.
  shell.fails(
      "mkfifo in; pointmill convert in -o late --trace kept & exec 3>in\n"
      "mkdir late; pointmill generate --count 1 >&3; exec 3>&-; wait $!",
      3, {"late"});
  CHECK(shell.files() == Lines{"in", "kept", "late"});
  CHECK(shell.output("cat kept") == "precious");
}

TEST_CASE("an interrupted command leaves no trace") {
  const auto interrupt = [](const std::string& script, int signal) {
    const Shell shell;
    shell.write("kept", "precious");
    const Outcome outcome = shell.run("mkfifo pipe; exec 3<>pipe; set -m\n" + script + "\nkill -" +
                                      std::to_string(signal) + " $!; wait $!");
    CAPTURE(script, signal, outcome.err);
    CHECK(outcome.code == 128 + signal);
    CHECK(shell.files() == Lines{"kept", "pipe"});
    CHECK(shell.output("cat kept") == "precious");
  };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGUSR1}) {
    // While it writes: the pipe takes this much only once the program is reading.
    interrupt(R"(
      pointmill convert pipe -o kept --trace new --threads 2 3>&- & set +m
      pointmill generate --count 5000 >&3)",
              signal);
    // With one file finished, and with one in place, while standard output is stuck.
    for (const std::string options : {"", "--json --trace new"}) {
      interrupt("pointmill generate --count 5000 --scalars kept " + options +
                    " >&3 & set +m; read -rn1 -u3",
                signal);
    }
  }
}

TEST_CASE("not even SIGKILL leaves part of a file, where files can be nameless") {
  const Shell shell;
  const std::string folder = lines_of(shell.output("pwd")).at(0);
  const int nameless = open(folder.c_str(), O_WRONLY | O_TMPFILE, 0600);
  if (nameless >= 0) close(nameless);
  const Outcome outcome = shell.run(R"(
    mkfifo pipe; exec 3<>pipe
    pointmill convert pipe -o new 3>&- &
    pointmill generate --count 5000 >&3
    kill -KILL $!; wait $!)");
  CHECK(outcome.code == 128 + SIGKILL);
  CHECK(shell.files().size() == (nameless >= 0 ? 1 : 2));
  shell.output("test ! -e new");
}

TEST_CASE("-o treats its target as the shell would") {
  const Shell shell;
  const std::string command = "pointmill generate --count 2 ";
  const std::string points = shell.output(command);
  CHECK(shell.output("umask 027; " + command + "-o new; stat -c %a new") == "640\n");
  CHECK(shell.output("chmod 604 new; " + command + "-o new; stat -c %a new") == "604\n");
  CHECK(shell.output("mkdir d; ln -s real d/link; " + command + "-o d/link; " + command +
                     "-o d/link; test -L d/link; cat d/real") == points);
  CHECK(shell.output(command + "-o /dev/null; test -c /dev/null").empty());
  CHECK(shell.output(command + "-o -") == points);
  CHECK(shell.output("echo first; " + command + "-o /dev/stdout") == "first\n" + points);
  CHECK(shell.output(command + "-o /dev/stdout | cat") == points);
  CHECK(shell.output("mkfifo fifo; cat fifo & " + command + "-o fifo; wait; test -p fifo") ==
        points);
  CHECK(shell.output("pointmill convert new -o new --to-uncompressed; cat new") ==
        shell.output(command + "--uncompressed"));
  shell.fails("ln -s loop loop; " + command + "-o loop", 3, {"loop"});
}

TEST_CASE("a closed pipe ends the program quietly") {
  const Outcome outcome = Shell().run("pointmill generate --count 20000 | head -n 1");
  CHECK(outcome.code == 3);
  CHECK(lines_of(outcome.out).size() == 1);
  CHECK(outcome.err.empty());

  // This would take days, were the reader missed only at the end.
  const Outcome early =
      Shell().run("ulimit -f 20000; pointmill generate --count 100000000000 | true");
  CHECK(early.code == 3);
  CHECK(early.err.empty());
}

TEST_CASE("a long run shows progress, on a terminal only") {
  const Shell shell;
  // More than a pipe holds, so the pause begins only once the program is reading.
  shell.output("pointmill generate --count 2000 -o p");
  const std::string slow = "{ cat p; sleep 0.6; cat p; } | pointmill validate -";
  const std::string shown = on_terminal(shell, slow);
  CHECK(contains(shown, "items"));
  CHECK(shown.ends_with("\r\033[K"));
  CHECK(on_terminal(shell, slow + " --quiet").empty());
  CHECK(shell.run(slow).err.empty());
}

}  // namespace pointmill::test
