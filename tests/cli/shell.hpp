// Runs the real program as a user would: from a shell, in a folder of its own.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <initializer_list>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/support.hpp"

namespace pointmill::test {

using nlohmann::json;
using Lines = std::vector<std::string>;

struct Outcome {
  int code = 0;
  std::string out;
  std::string err;
};

class Shell {
 public:
  Shell() = default;
  /// Every `pointmill` in a script gets this `--backend`.
  explicit Shell(Backend backend);

  /// A bash script, which stops at the first command or pipeline that fails.
  [[nodiscard]] Outcome run(const std::string& script) const;

  /// The standard output of a script that must succeed.
  std::string output(const std::string& script) const;
  /// The same as one JSON value, from a script that must end with `code`.
  [[nodiscard]] json object(const std::string& script, int code = 0) const;
  /// The script must end with `code`, print no result, and say each of `words` in its message.
  void fails(const std::string& script, int code, std::initializer_list<std::string> words) const;

  void write(std::string_view name, std::string_view content) const;
  void write(std::string_view name, ByteView content) const;
  /// Makes a file of POINTMILL_VECTORS appear in the folder.
  void link_vector(std::string_view name, std::string_view vector) const;
  /// What is in the folder, hidden files too, sorted.
  [[nodiscard]] Lines files() const;

 private:
  ScratchFolder folder_;
  ScratchFolder captured_;
  std::string prologue_;
};

Lines lines_of(const std::string& text);
bool contains(std::string_view text, std::string_view part);
json read_vector_json(std::string_view vector);

/// A coordinate from a file of vectors, "0x1" or "0xC0,0xC1", as the hex of its EVM encoding.
std::string evm_coordinate(Group group, const std::string& coordinate);

}  // namespace pointmill::test
