#include "host/jobs/verify/pairings/deposits.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <utility>

#include "host/jobs/validate/point_pass.hpp"
#include "host/jobs/verify/pairings/signatures.hpp"
#include "host/types/hex.hpp"
#include "kernels/api/sha256.hpp"

namespace pointmill::jobs {
namespace {

using formats::DepositRecord;
using SszRoot = kernels::Sha256Digest;

struct Network {
  std::string_view name;
  std::string_view fork_version;  ///< That of its genesis, in hex.
};

constexpr std::array networks{Network{"mainnet", "00000000"}, Network{"sepolia", "90000069"},
                              Network{"holesky", "01017000"}, Network{"hoodi", "10000910"},
                              Network{"goerli", "00001020"},  Network{"gnosis", "00000064"},
                              Network{"chiado", "0000006f"}};

/// The parent of two nodes of an SSZ tree, each padded with zeros to 32 bytes.
SszRoot ssz_parent(ByteView left, ByteView right) {
  std::array<std::uint8_t, 64> both{};
  std::ranges::copy(left, both.begin());
  std::ranges::copy(right, both.begin() + 32);
  return kernels::sha256(both);
}

struct DepositRoots {
  SszRoot message;
  SszRoot data;
  SszRoot signed_message;
};

DepositRoots roots_of(const DepositRecord& deposit) {
  const ByteView key = deposit.key;
  const ByteView signature = deposit.signature;
  std::array<std::uint8_t, 8> amount{};
  for (std::size_t i = 0; i < amount.size(); ++i) {
    amount[i] = static_cast<std::uint8_t>(deposit.amount_gwei >> (8 * i));
  }
  const SszRoot owner = ssz_parent(ssz_parent(key.first(32), key.last(16)), deposit.credentials);
  const SszRoot signature_root =
      ssz_parent(ssz_parent(signature.first(32), signature.subspan(32, 32)),
                 ssz_parent(signature.last(32), {}));
  const SszRoot message = ssz_parent(owner, ssz_parent(amount, {}));

  constexpr std::uint8_t deposit_domain_type = 3;
  SszRoot domain{deposit_domain_type};
  std::copy_n(ssz_parent(deposit.fork_version, {}).begin(), 28, domain.begin() + 4);
  return {message, ssz_parent(owner, ssz_parent(amount, signature_root)),
          ssz_parent(message, domain)};
}

/// Adds the deposit to the report, with what is wrong in it beside its points.
void describe_deposit(const DepositRecord& deposit, const DepositRoots& roots, Report& report) {
  const std::uint64_t index = report.deposits.size();
  const std::string subject = "deposit " + std::to_string(index);
  const auto refuse = [&](const std::string& member, const std::string& cause) {
    report.problems.push_back({Check::consistency, member, index, subject + ": " + cause});
  };
  if (roots.message != deposit.message_root) {
    refuse("deposit_message_root", "this is not the root of its key, credentials and amount");
  }
  if (roots.data != deposit.data_root) {
    refuse("deposit_data_root",
           "this is not the root of its key, credentials, amount and signature");
  }

  const std::string version = hex_of(deposit.fork_version);
  const auto* const known = std::ranges::find(networks, version, &Network::fork_version);
  const auto* const named = std::ranges::find(networks, deposit.network_name, &Network::name);
  const std::string network = known != networks.end() ? std::string(known->name) : version;
  if (named != networks.end() && named != known) {
    refuse("network_name",
           "it names " + deposit.network_name + ", but its fork version is for " + network);
  }

  // Credentials of type 0 name a BLS key, and those of types 1 and 2 end in an address.
  const std::uint8_t type = deposit.credentials.front();
  if (type > 2) {
    report.notes.push_back("The withdrawal credentials of " + subject +
                           " are of no known type, so it may never be withdrawn.");
  }
  report.deposits.push_back(
      {hex_of(deposit.key), network, deposit.amount_gwei,
       type == 1 || type == 2 ? "0x" + hex_of(ByteView(deposit.credentials).last(20)) : ""});
}

}  // namespace

Report validate_deposits(Context& context, PointQueue& points,
                         std::span<const DepositRecord> deposits, const Checks& checks) {
  // Exact tests leave all of the error to the signatures, and cost little beside them.
  Checks held = checks;
  held.on_invalid = nullptr;
  held.method = Method::exact;
  Report report =
      run_pass(context, points, {.checks = held, .is_validation = true, .reports_progress = false})
          .report;
  report.checks.push_back(Check::consistency);
  report.notes.emplace_back("Each deposit's signature and both its roots were checked.");

  Bytes keys;
  Bytes signatures;
  std::vector<std::string> messages;
  for (const DepositRecord& deposit : deposits) {
    const DepositRoots roots = roots_of(deposit);
    describe_deposit(deposit, roots, report);
    keys.insert(keys.end(), deposit.key.begin(), deposit.key.end());
    signatures.insert(signatures.end(), deposit.signature.begin(), deposit.signature.end());
    messages.emplace_back(roots.signed_message.begin(), roots.signed_message.end());
  }
  held.method = checks.method;
  const Report verified = verify_signatures(
      context, keys, std::vector<std::string_view>(messages.begin(), messages.end()), signatures,
      {.checks = held});
  report.method = verified.method;
  report.error_log2 = verified.error_log2;

  // Both reports have the keys as section 0, and the signatures as section 1.
  std::map<std::pair<std::size_t, std::uint64_t>, InvalidPoint> invalid;
  for (const InvalidPoint& point : std::exchange(report.invalid, {})) {
    invalid[{point.section, point.index}] = point;
  }
  for (InvalidPoint point : verified.invalid) {
    const DepositRecord& deposit = deposits[point.index];
    point.line = point.section == 0 ? deposit.key_line : deposit.signature_line;
    if (invalid.try_emplace({point.section, point.index}, point).second) {
      ++report.invalid_count;
      ++report.sections[point.section].invalid_count;
    }
  }
  for (const auto& [place, point] : invalid) {
    if (checks.on_invalid) {
      checks.on_invalid(point, report.sections[point.section].section);
    } else {
      report.invalid.push_back(point);
    }
  }
  return report;
}

}  // namespace pointmill::jobs
