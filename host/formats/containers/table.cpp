#include "host/formats/containers/table.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "host/formats/containers/wrong_files.hpp"
#include "host/formats/text/encoding.hpp"
#include "host/formats/wording.hpp"
#include "host/types/names.hpp"

namespace pointmill {
namespace formats {

namespace {

// clang-format off
constexpr std::array containers{
    &ptau_container,
    &zkey_container,
    &gnark_srs_container,
    &halo2_container,
    &gnark_groth16_container,
    &gnark_plonk_container,
    &bellman_container,
    &arkworks_key_container,
    &gnark_groth16_proof_container,
    &gnark_plonk_proof_container,
    &arkworks_proof_container,
    &barretenberg_g2_container,
    &snarkjs_json_container,
    &powers_container,  // Wins a tie with the counted lists: a generator can look like a count.
    &gnark_slice_container,
    &arkworks_vector_container,
    &kzg_text_container,
    &json_keys_container,
    &kzg_json_container,
    &deposits_container,
    &hex_container,
    &raw_container,
};
// clang-format on

const Container& named_container(FileFormat format) {
  for (const Container* each : containers) {
    if (each->name == to_string(format)) return *each;
  }
  throw Error(ErrorKind::usage, concat("points do not come in the format ", to_string(format)));
}

std::string_view without_leading_blanks(std::string_view text) {
  while (!text.empty()) {
    const std::size_t size = text[0] == '\r' || text[0] == '\n' ? 1 : space_size(text);
    if (size == 0) break;
    text.remove_prefix(size);
  }
  return text;
}

}  // namespace

bool Input::json_has(std::string_view name) const {
  return text && (text->starts_with('{') || text->starts_with('[')) &&
         text->find(concat("\"", name, "\"")) != std::string_view::npos;
}

const Container& choose_container(ByteStream& stream, const PointFileOptions& options) {
  if (options.format != FileFormat::automatic) return named_container(options.format);
  refuse_wrong_file(stream);
  const std::optional<std::string> text = text_of(stream.peek());
  Input input{stream, options};
  if (text) input.text = without_leading_blanks(*text);

  Fit best = Fit::none;
  std::vector<const Container*> found;
  // A probe that spools a pipe gives it a size, which the earlier ones have not seen.
  for (bool again = true; again;) {
    const auto size = stream.size();
    best = Fit::none;
    for (const Container* each : containers) {
      const Fit fit = each->probe(input);
      stream.seek(0);
      if (fit > best) found.clear();
      if (fit >= best) found.push_back(each);
      best = std::max(best, fit);
    }
    again = stream.size() != size;
  }
  if (best >= Fit::whole && found.size() > 1) {
    std::vector<std::string> choices;
    choices.reserve(found.size());
    for (const Container* each : found) choices.push_back(concat("--format ", each->name));
    stream.fail("it can be read in more than one way; give " + listed(choices, "or"));
  }
  return *found.front();  // Any text is at least bare hex, and anything else bare raw records.
}

}  // namespace formats

std::span<const std::string_view> file_format_names() {
  static const auto names = [] {
    std::vector<std::string_view> all{"auto",      "raw",          "hex",    "gnark-slice",
                                      "gnark-srs", "arkworks-vec", "decimal"};
    for (const formats::Container* each : formats::containers) {
      if (std::ranges::count(all, each->name) == 0) all.push_back(each->name);
    }
    return all;
  }();
  return names;
}

std::string_view to_string(FileFormat format) { return name_of(format, file_format_names()); }

FileFormat parse_file_format(std::string_view name) {
  return value_named<FileFormat>(name, file_format_names(), "format");
}

}  // namespace pointmill
