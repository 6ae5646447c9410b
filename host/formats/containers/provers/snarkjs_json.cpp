#include "host/formats/containers/provers/snarkjs_json.hpp"

#include <algorithm>
#include <cctype>
#include <span>
#include <utility>

#include "host/formats/containers/provers/claims.hpp"
#include "host/formats/text/hex.hpp"
#include "host/formats/text/json.hpp"
#include "host/formats/wording.hpp"
#include "host/types/hex.hpp"
#include "host/types/pairing_groups.hpp"
#include "kernels/api/fr.hpp"

namespace pointmill::formats {
namespace {

enum class Holds : std::uint8_t { g1, g2, selector, g1_list };

struct JsonMember {
  std::string_view name;
  Holds holds = Holds::g1;
};

struct JsonLayout {
  std::string_view kind;
  /// Only this kind has the first of them.
  std::vector<JsonMember> members;
};

const std::vector<JsonLayout>& json_layouts() {
  using enum Holds;
  static const std::vector<JsonLayout> layouts{
      {"snarkjs Groth16 verifying key",
       {{"vk_alpha_1"},
        {"vk_beta_2", g2},
        {"vk_gamma_2", g2},
        {"vk_delta_2", g2},
        {"IC", g1_list}}},
      {"snarkjs Groth16 proof", {{"pi_a"}, {"pi_b", g2}, {"pi_c"}}},
      {"snarkjs PLONK verifying key",
       {{"Qm", selector},
        {"Ql", selector},
        {"Qr", selector},
        {"Qo", selector},
        {"Qc", selector},
        {"S1"},
        {"S2"},
        {"S3"},
        {"X_2", g2}}},
      {"snarkjs PLONK proof",
       {{"Wxi"}, {"A"}, {"B"}, {"C"}, {"Z"}, {"T1"}, {"T2"}, {"T3"}, {"Wxiw"}}},
      {"snarkjs fflonk verifying key", {{"C0"}, {"X_2", g2}}},
      {"snarkjs fflonk proof", {{"W1"}, {"C1"}, {"C2"}, {"W2"}}}};
  return layouts;
}

/// The most digits in a number below BN254's prime.
constexpr std::size_t bn254_digits = 77;

// NOLINTNEXTLINE(misc-no-recursion): the parser limits the depth
bool has_long_number(const json::Value& value) {
  return value.text.size() > bn254_digits || std::ranges::any_of(value.items, has_long_number);
}

class JsonPointsReader {
 public:
  JsonPointsReader(TextReader& text, std::optional<Group> unnamed)
      : stream_(&text.stream()), root_(json::read_document(text)) {
    // Only an fflonk proof has its points in a nested object. Elsewhere snarkjs would ignore them.
    const json::Value* const nested = root_.find("polynomials");
    const auto object_of = [&](const JsonLayout& each) {
      return nested != nullptr && each.members.front().name == "W1" ? nested : &root_;
    };
    const auto layout = std::ranges::find_if(json_layouts(), [&](const JsonLayout& each) {
      return object_of(each)->find(each.members.front().name) != nullptr;
    });
    if (layout == json_layouts().end()) fail(root_, "this is not a snarkjs key or proof");
    const json::Value& object = *object_of(*layout);
    file_.kind = layout->kind;
    file_.g1 = curve(*object.find(layout->members.front().name), unnamed);
    prime_ = hex_constant(info(file_.g1).field_prime);
    for (const JsonMember& member : layout->members) {
      if (object.find(member.name) != nullptr) continue;
      fail(object, concat("this ", file_.kind, " has no \"", member.name, "\""));
    }
    for (std::size_t i = 0; i < object.names.size(); ++i) {
      const auto member = std::ranges::find(layout->members, object.names[i], &JsonMember::name);
      if (member != layout->members.end()) read_member(*member, object.items[i]);
    }
    if (file_.find("IC") != nullptr) claim_groth16();
    if (file_.find("X_2") != nullptr) claim_plonk();
  }

  SnarkjsJson result() && { return std::move(file_); }

 private:
  [[noreturn]] void fail(const json::Value& at, std::string_view cause) const {
    stream_->fail(concat("line ", at.line, ": ", cause));
  }

  [[nodiscard]] Group curve(const json::Value& first_point, std::optional<Group> unnamed) const {
    const json::Value* const named = root_.find("curve");
    if (named == nullptr) {
      const bool is_bn254 =
          unnamed ? info(*unnamed).curve == "bn254" : !has_long_number(first_point);
      return is_bn254 ? Group::bn254_g1 : Group::bls12_381_g1;
    }
    std::string name;  // snarkjs ignores case and punctuation too.
    for (const unsigned char each : named->text) {
      if (std::isalnum(each) != 0) name += static_cast<char>(std::tolower(each));
    }
    if (name == "bls12381") return Group::bls12_381_g1;
    if (name == "bn128" || name == "bn254" || name == "altbn128") return Group::bn254_g1;
    fail(*named, R"("curve" is neither "bn128" nor "bls12381")");
  }

  [[nodiscard]] const std::vector<json::Value>& items(const json::Value& value, std::size_t count,
                                                      std::string_view name) const {
    if (value.type != json::Type::array || value.items.size() != count) {
      fail(value, concat("in \"", name, "\", an array of ", count, " items should come here"));
    }
    return value.items;
  }

  /// Big-endian, in `size` bytes. All bits are set if it is too large for them.
  [[nodiscard]] Bytes number(const json::Value& value, std::size_t size,
                             std::string_view name) const {
    if (value.text.empty() || value.text.find_first_not_of("0123456789") != std::string::npos) {
      fail(value, concat("in \"", name, "\", a decimal number should come here"));
    }
    Bytes bytes(size);
    if (!decode_decimal(value.text, bytes)) bytes.assign(size, 0xff);
    return bytes;
  }

  /// JSON has c0 first, and a record c1.
  [[nodiscard]] Bytes coordinate(const json::Value& value, const JsonPoints& of,
                                 bool& reduced) const {
    const bool in_g2 = info(of.group).degree == 2;
    Bytes bytes;
    for (const json::Value& each :
         in_g2 ? std::span(items(value, 2, of.name)) : std::span(&value, 1)) {
      const Bytes coefficient = number(each, prime_.size(), of.name);
      reduced = reduced && std::ranges::lexicographical_compare(coefficient, prime_);
      bytes.insert(bytes.begin(), coefficient.begin(), coefficient.end());
    }
    return bytes;
  }

  void read_point(const json::Value& value, JsonPoints& into) const {
    constexpr std::uint8_t zcash_infinity = 0x40;
    const std::vector<json::Value>& xyz = items(value, 3, into.name);
    bool reduced = true;
    Bytes record = coordinate(xyz[0], into, reduced);
    const Bytes y = coordinate(xyz[1], into, reduced);
    const Bytes z = coordinate(xyz[2], into, reduced);
    record.insert(record.end(), y.begin(), y.end());
    if (!reduced || !all_zero(ByteView(z).first(z.size() - 1)) || z.back() > 1) {
      std::ranges::fill(record, 0xff);
    } else if (z.back() == 0) {
      std::ranges::fill(record, 0);
      if (file_.g1 == Group::bls12_381_g1) record[0] = zcash_infinity;
    }
    into.records.insert(into.records.end(), record.begin(), record.end());
    into.lines.push_back(value.line);
  }

  void read_member(const JsonMember& member, const json::Value& value) {
    JsonPoints points{std::string(member.name),
                      member.holds == Holds::g2 ? g2_of(file_.g1) : file_.g1,
                      member.holds == Holds::selector};
    if (member.holds != Holds::g1_list) {
      read_point(value, points);
    } else if (value.type != json::Type::array || value.items.empty()) {
      fail(value, concat("\"", member.name, "\" should be an array of one or more points"));
    } else {
      for (const json::Value& each : value.items) read_point(each, points);
    }
    file_.members.push_back(std::move(points));
  }

  [[nodiscard]] Slice slice(std::string_view name) const {
    const JsonPoints& points = *file_.find(name);
    return {points.name, points.group, 0, points.lines.size()};
  }

  [[nodiscard]] std::optional<std::uint64_t> count(std::string_view name) const {
    const json::Value* const value = root_.find(name);
    if (value == nullptr) return std::nullopt;
    return big_endian(number(*value, sizeof(std::uint32_t), name));
  }

  void claim_groth16() {
    constexpr std::string_view name = "vk_alphabeta_12";
    Structure& structure = file_.structure;
    structure.alpha_g1 = slice("vk_alpha_1");
    structure.beta_g2 = slice("vk_beta_2");
    structure.gamma_g2 = slice("vk_gamma_2");
    structure.delta_g2 = slice("vk_delta_2");
    if (const auto inputs = count("nPublic")) {
      claim_count(structure, slice("IC"), *inputs + 1, "one more than nPublic");
    }
    const json::Value* const pairing = root_.find(name);
    if (pairing == nullptr) return;
    Bytes value;
    for (const json::Value& half : items(*pairing, 2, name)) {
      for (const json::Value& pair : items(half, 3, name)) {
        for (const json::Value& each : items(pair, 2, name)) {
          const Bytes coefficient = number(each, prime_.size(), name);
          value.insert(value.end(), coefficient.begin(), coefficient.end());
        }
      }
    }
    structure.pairing_value = {std::string(name), slice("vk_alpha_1"), slice("vk_beta_2"), value};
  }

  void claim_plonk() {
    constexpr unsigned snarkjs_generator = 5;
    using kernels::Fr;
    file_.structure.tau_g2 = slice("X_2");
    file_.structure.notes = {plonk_key_note};
    const std::optional<std::uint64_t> power = count("power");
    const json::Value* const root = root_.find("w");
    if (!power || root == nullptr) return;
    claim(
        file_.structure,
        *power <= Fr::two_adicity(file_.g1) &&
            std::ranges::equal(
                number(*root, scalar_size, "w"),
                Fr::root_of_unity(file_.g1, snarkjs_generator, std::uint64_t{1} << *power).bytes()),
        "", R"("w" is not the root of unity of order 2^power)");
  }

  const ByteStream* stream_;
  json::Value root_;
  SnarkjsJson file_{};
  Bytes prime_;
};

Fit probe_snarkjs_json(const Input& input) {
  if (!input.text || !input.text->starts_with('{')) return Fit::none;
  const auto has = [&](std::string_view name) { return input.json_has(name); };
  const bool marked = has("vk_alpha_1") || has("pi_a") || has("X_2") || has("Qm") || has("Wxi") ||
                      (has("polynomials") && has("W1")) || has("IC");
  return marked ? Fit::marked : Fit::none;
}

Reader open_snarkjs_json(const Input& input) {
  if (input.wants_structure()) input.stream.spool();
  TextReader text(input.stream);
  // It has a verifying key's members too, and checking only those would mislead.
  if (text.peek(TextReader::look_ahead).find("\"vk_delta_1\"") != std::string_view::npos) {
    input.stream.fail(
        "this is a proving key from `snarkjs zkey export json`; give the .zkey itself");
  }
  SnarkjsJson file = read_snarkjs_json(text, input.options.group);
  std::vector<PointList> lists;
  for (JsonPoints& each : file.members) {
    const PointFormat format = resolve(each.group, {.form = Form::uncompressed});
    lists.push_back({{each.name, each.group, each.infinity_allowed},
                     format,
                     memory_list(std::move(each.records), format.stride, std::move(each.lines))});
  }
  return in_sequence(file.kind, std::move(lists), std::move(file.structure));
}

}  // namespace

const JsonPoints* SnarkjsJson::find(std::string_view name) const {
  const auto found = std::ranges::find(members, name, &JsonPoints::name);
  return found == members.end() ? nullptr : &*found;
}

SnarkjsJson read_snarkjs_json(TextReader& text, std::optional<Group> unnamed) {
  return JsonPointsReader(text, unnamed).result();
}

extern const Container snarkjs_json_container{"snarkjs-json", probe_snarkjs_json,
                                              open_snarkjs_json};

}  // namespace pointmill::formats
