// Ethereum's deposit_data.json: an array with an object for each deposit, or such objects alone.
#include <algorithm>
#include <charconv>
#include <utility>

#include "host/formats/containers/table.hpp"
#include "host/formats/text/hex.hpp"
#include "host/formats/text/json.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats {
namespace {

/// The members of deposit number `index`.
class DepositObject {
 public:
  DepositObject(TextReader& text, std::size_t index)
      : stream_(text.stream()), object_(json::read_value(text)), index_(index) {
    if (object_.type != json::Type::object) fail(object_, "is not an object");
    const auto is_nested = [](const json::Value& each) { return !each.items.empty(); };
    if (object_.find("pubkey") == nullptr && std::ranges::any_of(object_.items, is_nested)) {
      stream_.fail(concat("line ", object_.line,
                          ": the deposits lie inside other JSON; save their list by itself, or "
                          "give --column pubkey to check only their keys"));
    }
  }

  [[nodiscard]] DepositRecord record() const {
    DepositRecord record;
    record.key_line = read_bytes("pubkey", record.key);
    read_bytes("withdrawal_credentials", record.credentials);
    record.amount_gwei = amount();
    record.signature_line = read_bytes("signature", record.signature);
    read_bytes("deposit_message_root", record.message_root);
    read_bytes("deposit_data_root", record.data_root);
    read_bytes("fork_version", record.fork_version);
    if (const json::Value* name = object_.find("network_name")) record.network_name = name->text;
    return record;
  }

 private:
  [[noreturn]] void fail(const json::Value& place, const std::string& cause) const {
    stream_.fail(concat("line ", place.line, ": deposit ", index_, " ", cause));
  }

  [[nodiscard]] const json::Value& member(std::string_view name) const {
    const json::Value* const value = object_.find(name);
    if (value == nullptr) fail(object_, concat("has no ", name));
    return *value;
  }

  /// Returns the member's line.
  std::uint64_t read_bytes(std::string_view name, std::span<std::uint8_t> out) const {
    const json::Value& value = member(name);
    std::string_view digits = value.text;
    if (digits.starts_with("0x")) digits.remove_prefix(2);
    if (value.type != json::Type::string || digits.size() != 2 * out.size() ||
        !decode_hex(digits, out)) {
      fail(value,
           concat("has a ", name, " that is not a string of ", 2 * out.size(), " hex digits"));
    }
    return value.line;
  }

  [[nodiscard]] std::uint64_t amount() const {
    const json::Value& value = member("amount");
    const char* const end = value.text.data() + value.text.size();
    std::uint64_t gwei = 0;
    const auto [stop, error] = std::from_chars(value.text.data(), end, gwei);
    if (error != std::errc() || stop != end) {
      fail(value, "has an amount that is not a whole number of gwei below 2^64");
    }
    return gwei;
  }

  const ByteStream& stream_;
  json::Value object_;
  std::size_t index_;
};

Reader open_deposits(const Input& input) {
  TextReader text(input.stream);
  Structure structure;
  std::vector<DepositRecord>& deposits = structure.deposits;
  text.skip_blanks();
  const bool in_array = text.accept('[');
  while (in_array ? json::next_item(text, ']', deposits.empty()) : !text.at_end()) {
    deposits.push_back(DepositObject(text, deposits.size()).record());
    text.skip_blanks();
  }
  json::expect_end(text);
  if (deposits.empty()) input.stream.fail("the list of deposits is empty");

  std::vector<PointList> lists;
  const auto add_list = [&](std::string name, Group group, auto point, auto line) {
    Bytes bytes;
    std::vector<std::uint64_t> lines;
    for (const DepositRecord& deposit : deposits) {
      bytes.insert(bytes.end(), (deposit.*point).begin(), (deposit.*point).end());
      lines.push_back(deposit.*line);
    }
    lists.push_back({{std::move(name), group, false},
                     resolve(group, {}),
                     memory_list(std::move(bytes), point_size(group), std::move(lines))});
  };
  add_list("pubkey", Group::bls12_381_g1, &DepositRecord::key, &DepositRecord::key_line);
  add_list("signature", Group::bls12_381_g2, &DepositRecord::signature,
           &DepositRecord::signature_line);
  return in_sequence("Ethereum deposits", std::move(lists), std::move(structure));
}

/// With a column named, the file is read as any JSON list of points.
Fit probe_deposits(const Input& input) {
  // A beacon node's pending deposits lie in an object and have no roots. They are a list of keys.
  const bool marked = input.json_has("deposit_data_root") ||
                      input.json_has("deposit_message_root") ||
                      (input.json_has("withdrawal_credentials") && input.json_has("signature") &&
                       input.text.value_or("").starts_with('['));
  return marked && input.options.column.empty() ? Fit::marked : Fit::none;
}

}  // namespace

extern const Container deposits_container{"deposits", probe_deposits, open_deposits};

}  // namespace pointmill::formats
