// What validation found.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pointmill/types.hpp"

namespace pointmill {

/// One list of points in a source.
struct Section {
  std::string name;  ///< Empty for a plain list.
  Group group = Group::bls12_381_g1;
  bool infinity_allowed = true;  ///< False where an honest file cannot hold infinity.
};

struct InvalidPoint {
  std::uint64_t index = 0;  ///< From 0, within its section.
  Reason reason = Reason::bad_encoding;
  std::size_t section = 0;  ///< Position in `Report::sections`.
  std::uint64_t line = 0;   ///< From 1; 0 where the source has no lines.

  friend bool operator==(const InvalidPoint&, const InvalidPoint&) = default;
};

struct SectionReport {
  Section section;
  std::uint64_t count = 0;
  std::uint64_t invalid_count = 0;
  std::uint64_t infinity_count = 0;  ///< Whether allowed or not.
};

/// What `Engine::validate` can check of a file.
enum class Check : std::uint8_t {
  points,
  known_secret,   ///< Fails if tau is 0 or 1, or gamma is plus or minus delta.
  consistency,    ///< The parts of a key or deposit agree with each other.
  powers,         ///< The points are successive powers of one secret.
  lagrange,       ///< The Lagrange form belongs to those powers.
  contributions,  ///< Each one proves its secret, and the chain ends at the file's values.
  circuit,        ///< The key comes from `ValidateOptions::circuit` and `setup`.
};

std::string_view to_string(Check check);

/// Something wrong with a file's structure.
struct Problem {
  Check check = Check::consistency;
  std::string section;                 ///< Empty if it has no one place.
  std::optional<std::uint64_t> index;  ///< Within the section.
  std::string message;
};

/// One step of a ceremony.
struct Contribution {
  std::string name;  ///< The participant's own text, which may hold any bytes.
  std::string hash;  ///< The one that the participant published, in hex.
  bool beacon = false;
};

/// One entry of an Ethereum `deposit_data.json`.
struct Deposit {
  std::string public_key;  ///< In hex.
  std::string network;     ///< Such as "mainnet", or the fork version in hex if it is unknown.
  std::uint64_t amount_gwei = 0;
  std::string withdrawal_address;  ///< With "0x". Empty if the credentials name a BLS key.
};

struct Report {
  std::uint64_t count = 0;
  std::uint64_t invalid_count = 0;
  std::uint64_t infinity_count = 0;
  std::vector<SectionReport> sections;  ///< In the source's order.
  /// Every bad point in the source's order, unless `Checks::on_invalid` took them.
  std::vector<InvalidPoint> invalid;
  std::string backend;  ///< What ran: "cuda", "cpu-avx512ifma", "cpu-avx2" or "scalar".
  /// The method asked for; under `automatic`, the one that tested the most points.
  Method method = Method::exact;
  unsigned soundness_bits = 0;  ///< As asked for.
  /// log2 of the proven bound on the chance that the list misses a bad point. At most
  /// -soundness_bits, and minus infinity when every test was exact.
  double error_log2 = -std::numeric_limits<double>::infinity();

  std::vector<Check> checks{Check::points};  ///< Those that ran, whether they passed or not.
  std::vector<Check> not_checked;            ///< Those that apply to this file, but did not run.
  std::vector<Problem> problems;
  std::vector<std::string> notes;  ///< Sentences on what the verdict does not cover, and why.
  std::vector<Contribution> contributions;
  std::vector<Deposit> deposits;

  [[nodiscard]] bool valid() const { return invalid_count == 0 && problems.empty(); }
};

}  // namespace pointmill
