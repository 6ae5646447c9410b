// Groth16 proofs and verifying keys to and from snarkjs's JSON.
#include <algorithm>

#include "host/formats/containers/provers/snarkjs_json.hpp"
#include "host/formats/containers/snarkjs/file.hpp"
#include "host/formats/containers/wrong_files.hpp"
#include "host/formats/text/hex.hpp"
#include "host/formats/text/json.hpp"
#include "host/formats/wording.hpp"
#include "host/types/bytes.hpp"
#include "host/types/pairing_groups.hpp"
#include "pointmill/proofs.hpp"

namespace pointmill {
namespace formats {
namespace {

/// Names the files that lie beside the `wanted` one, and are easily given in its place.
TextReader json_text(ByteStream& stream, std::string_view wanted) {
  refuse_wrong_file(stream);
  if (const auto type = snarkjs_type(stream)) {
    const bool has_key = type == SnarkjsType::zkey && wanted == "verifying key";
    stream.fail(concat("this is a ", to_string(*type), " file, but a ", wanted,
                       " in JSON is needed here",
                       has_key ? "; `snarkjs zkey export verificationkey` writes it" : ""));
  }
  return TextReader(stream);
}

/// `member` is one that only the `wanted` kind of file has.
SnarkjsJson read_groth16_json(ByteStream& stream, std::optional<Group> group,
                              std::string_view member, std::string_view wanted) {
  TextReader text = json_text(stream, wanted);
  text.skip_blanks();
  if (text.current() == '[') {
    stream.fail(
        concat("this is a list, such as public inputs, but a Groth16 ", wanted, " is needed here"));
  }
  SnarkjsJson file = read_snarkjs_json(text, group);
  if (file.find(member) == nullptr) {
    stream.fail(concat("this is a ", file.kind, ", but a Groth16 ", wanted, " is needed here"));
  }
  return file;
}

/// A number too large for a scalar becomes all ones, which verification refuses as r or above.
Bytes read_public_inputs(ByteStream& stream) {
  TextReader text = json_text(stream, "list of public inputs");
  const json::Value list = json::read_document(text);
  if (list.type != json::Type::array) {
    stream.fail(concat("line ", list.line, ": a list of public inputs should come here"));
  }
  Bytes inputs;
  for (const json::Value& item : list.items) {
    if (item.text.empty() || item.text.find_first_not_of("0123456789") != std::string::npos) {
      stream.fail(concat("line ", item.line, ": public input ", inputs.size() / scalar_size,
                         " is not a decimal integer of 0 or above"));
    }
    Bytes scalar(scalar_size);
    if (!decode_decimal(item.text, scalar)) std::ranges::fill(scalar, 0xff);
    append(inputs, scalar);
  }
  return inputs;
}

Proof proof_from(ByteStream points, ByteStream inputs, Group group) {
  const SnarkjsJson file = read_groth16_json(points, group, "pi_a", "proof");
  return {file.g1, file.find("pi_a")->records, file.find("pi_b")->records,
          file.find("pi_c")->records, read_public_inputs(inputs)};
}

VerifyingKey verifying_key_from(ByteStream stream) {
  const SnarkjsJson file = read_groth16_json(stream, {}, "vk_alpha_1", "verifying key");
  if (!file.structure.problems.empty()) stream.fail(file.structure.problems.front().message);
  return {file.g1,
          file.find("vk_alpha_1")->records,
          file.find("vk_beta_2")->records,
          file.find("vk_gamma_2")->records,
          file.find("vk_delta_2")->records,
          file.find("IC")->records};
}

ByteStream stream_of_text(const char* name, std::string_view text) {
  return {name, {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()}};
}

void require_groth16_group(Group group) {
  if (group != Group::bn254_g1 && group != Group::bls12_381_g1) {
    throw Error(ErrorKind::usage,
                concat("snarkjs's proofs are in bn254-g1 or bls12-381-g1, not ", to_string(group)));
  }
}

std::string quoted_decimal(ByteView big_endian) {
  Bytes rest(big_endian.begin(), big_endian.end());
  std::string digits;
  do {
    unsigned remainder = 0;
    for (std::uint8_t& byte : rest) {
      remainder = (remainder << 8) | byte;
      byte = static_cast<std::uint8_t>(remainder / 10);
      remainder %= 10;
    }
    digits += static_cast<char>('0' + remainder);
  } while (!all_zero(rest));
  std::ranges::reverse(digits);
  return concat("\"", digits, "\"");
}

/// Laid out as snarkjs does, at `depth` spaces.
std::string json_list(const std::vector<std::string>& items, std::size_t depth) {
  if (items.empty()) return "[]";
  const std::string line = "\n" + std::string(depth, ' ');
  std::string text;
  for (const std::string& item : items) text += concat(text.empty() ? "[" : ",", line, " ", item);
  return concat(text, line, "]");
}

std::string point_json(ByteView record, Group group) {
  if (record.size() != point_size(group, proof_format)) {
    throw Error(ErrorKind::input,
                concat("a proof's point in ", to_string(group), " has ",
                       point_size(group, proof_format), " bytes, not ", record.size()));
  }
  const std::size_t size = info(group).element_size;
  const auto element = [&](std::size_t i) {
    return quoted_decimal(record.subspan(i * size, size));
  };
  if (info(group).degree == 1) return json_list({element(0), element(1), "\"1\""}, 1);
  return json_list({json_list({element(1), element(0)}, 2), json_list({element(3), element(2)}, 2),
                    json_list({"\"1\"", "\"0\""}, 2)},
                   1);
}

}  // namespace

}  // namespace formats

std::string proof_json(const Proof& proof) {
  using formats::point_json;
  formats::require_groth16_group(proof.group);
  return formats::concat("{\n \"pi_a\": ", point_json(proof.a, proof.group),
                         ",\n \"pi_b\": ", point_json(proof.b, g2_of(proof.group)),
                         ",\n \"pi_c\": ", point_json(proof.c, proof.group),
                         ",\n \"protocol\": \"groth16\",\n \"curve\": \"",
                         proof.group == Group::bn254_g1 ? "bn128" : "bls12381", "\"\n}");
}

std::string public_json(const Proof& proof) {
  const ByteView inputs = proof.public_inputs;
  if (inputs.size() % scalar_size != 0) {
    throw Error(ErrorKind::input, "a proof's public inputs are no whole number of scalars");
  }
  std::vector<std::string> items;
  for (std::size_t at = 0; at < inputs.size(); at += scalar_size) {
    items.push_back(formats::quoted_decimal(inputs.subspan(at, scalar_size)));
  }
  return formats::json_list(items, 0);
}

Proof parse_proof(std::string_view proof_text, std::string_view public_text, Group group) {
  formats::require_groth16_group(group);
  return formats::proof_from(formats::stream_of_text("the proof", proof_text),
                             formats::stream_of_text("the public inputs", public_text), group);
}

VerifyingKey parse_verifying_key(std::string_view text) {
  return formats::verifying_key_from(formats::stream_of_text("the verifying key", text));
}

Proof read_proof(const std::string& proof_path, const std::string& public_path, Group group) {
  formats::require_groth16_group(group);
  return formats::proof_from(formats::ByteStream(proof_path), formats::ByteStream(public_path),
                             group);
}

VerifyingKey read_verifying_key(const std::string& path) {
  return formats::verifying_key_from(formats::ByteStream(path));
}

}  // namespace pointmill
