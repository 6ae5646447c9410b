// What the command line asked for. Each command reads the parts that concern it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pointmill/files.hpp"
#include "pointmill/options.hpp"

namespace pointmill::cli {

class TraceFile;

struct InputOptions {
  std::string path;
  PointFileOptions file;
  Checks checks;
  Membership membership = Membership::tested;
};

struct OutputOptions {
  std::string path = "-";
  bool binary = false;
  PointFormat format;
};

struct HashingOptions {
  std::string dst;
  MessageFormat messages = MessageFormat::lines;
  Construction construction = Construction::random_oracle;
  Map map = Map::standard;
};

struct MsmInputOptions {
  std::string scalars_path;
  ScalarFileOptions scalars;
  bool bit_reverse = false;
  std::uint64_t batch = 1;
  unsigned window_bits = 0;
};

struct TestDataOptions {
  std::uint64_t seed = 0;
  std::uint64_t bad = 0;
  std::string scalars_path;  ///< Empty: no scalars are written.
  Distribution distribution = Distribution::uniform;
};

/// `bench` sweeps over the lists. An empty one stands for its default.
struct BenchOptions {
  std::vector<std::string_view> operations;
  std::vector<Group> groups;
  std::vector<std::uint64_t> counts;
  std::vector<std::uint64_t> log2_counts;
  std::vector<std::uint64_t> threads;
  std::vector<Distribution> distributions;
  std::uint64_t request_size = 16;
  bool one_by_one = false;
  std::optional<unsigned> log2n;  ///< For `demo`.
  std::optional<unsigned> repeat;
  std::optional<std::uint64_t> precompute_bytes;  ///< If set, MSMs use prepared bases.
};

struct TernaryOptions {
  enum class Action : std::uint8_t { keygen, sign, verify };

  Action action = Action::keygen;
  std::string secret_key;  ///< These are paths, and empty if not given.
  std::string public_key;
  std::string signatures;
};

struct Options {
  EngineOptions engine;
  std::string trace_path;      ///< Empty: there is no trace.
  TraceFile* trace = nullptr;  ///< That file, once it is open. `engine` feeds it.
  bool json = false;
  bool quiet = false;
  std::optional<Group> group;
  std::uint64_t count = 0;
  std::optional<Scheme> scheme;
  InputOptions input;
  OutputOptions output;
  HashingOptions hashing;
  MsmInputOptions msm;
  TestDataOptions test_data;
  BenchOptions bench;
  TernaryOptions ternary;

  [[nodiscard]] Group group_or_default() const { return group.value_or(Group::bls12_381_g1); }
  /// For `encode` and `decode`.
  [[nodiscard]] Scheme scheme_or_default() const { return scheme.value_or(Scheme::squared); }
};

}  // namespace pointmill::cli
