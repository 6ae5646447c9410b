#include "tests/cli/shell.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <filesystem>
#include <sstream>

namespace pointmill::test {
namespace {

std::string read_text(const std::string& path) {
  const Bytes bytes = read_file(path);
  return {bytes.begin(), bytes.end()};
}

/// Returns the exit code. Signals have their default actions, however the tests were started.
int run_bash(std::array<std::string, 5> words) {
  std::array<char*, 6> arguments{};
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
  pid_t child = 0;
  const int error = posix_spawnp(&child, "bash", nullptr, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  REQUIRE(error == 0);
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace

Shell::Shell(Backend backend)
    : prologue_("pointmill() { command pointmill \"$@\" --backend " +
                std::string(to_string(backend)) + "; }\n") {}

Outcome Shell::run(const std::string& script) const {
  const std::string path = captured_.write(
      "script",
      "set -eo pipefail; PATH=$1:$PATH; cd \"$2\"; exec </dev/null >\"$3/out\" 2>\"$3/err\"\n" +
          prologue_ + script);
  const int code =
      run_bash({"bash", path, POINTMILL_PROGRAM_FOLDER, folder_.path(""), captured_.path("")});
  return {code, read_text(captured_.path("out")), read_text(captured_.path("err"))};
}

std::string Shell::output(const std::string& script) const {
  const Outcome outcome = run(script);
  CAPTURE(prologue_, script, outcome.err);
  REQUIRE(outcome.code == 0);
  return outcome.out;
}

json Shell::object(const std::string& script, int code) const {
  const Outcome outcome = run(script);
  CAPTURE(prologue_, script, outcome.err);
  REQUIRE(outcome.code == code);
  return json::parse(outcome.out);
}

void Shell::fails(const std::string& script, int code,
                  std::initializer_list<std::string> words) const {
  const Outcome outcome = run(script);
  CAPTURE(prologue_, script, outcome.err);
  CHECK(outcome.code == code);
  CHECK(outcome.out.empty());
  CHECK(outcome.err.starts_with("pointmill: "));
  for (const std::string& word : words) {
    CAPTURE(word);
    CHECK(contains(outcome.err, word));
  }
}

void Shell::write(std::string_view name, std::string_view content) const {
  static_cast<void>(folder_.write(name, content));
}

void Shell::write(std::string_view name, ByteView content) const {
  static_cast<void>(folder_.write(name, content));
}

void Shell::link_vector(std::string_view name, std::string_view vector) const {
  std::filesystem::create_symlink(std::filesystem::absolute(vector_path(vector)),
                                  folder_.path(name));
}

Lines Shell::files() const {
  Lines names;
  for (const auto& entry : std::filesystem::directory_iterator(folder_.path(""))) {
    names.push_back(entry.path().filename());
  }
  std::ranges::sort(names);
  return names;
}

Lines lines_of(const std::string& text) {
  Lines lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

json read_vector_json(std::string_view vector) {
  return json::parse(read_file(vector_path(vector)));
}

std::string evm_coordinate(Group group, const std::string& coordinate) {
  const std::size_t digits = point_size(group, {.encoding = Encoding::evm}) / info(group).degree;
  const bool c1_first = info(group).curve == "bn254";
  std::string hex;
  std::istringstream stream(coordinate);
  for (std::string part; std::getline(stream, part, ',');) {
    hex.insert(c1_first ? 0 : hex.size(), part.replace(0, 2, digits + 2 - part.size(), '0'));
  }
  return hex;
}

}  // namespace pointmill::test
