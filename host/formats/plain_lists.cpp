// Points with nothing around them: raw binary and hex lines.
#include <utility>

#include "host/formats/point_shapes.hpp"
#include "host/formats/readers.hpp"
#include "host/formats/text_list.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats {
namespace {

std::string point_noun(Group group) { return concat(to_string(group), " point"); }

/// Names the options of each group that `fits` in some encoding, its default one if possible.
std::string suggest(const auto& fits, std::string_view lead) {
  std::vector<std::string> choices;
  for (const GroupInfo& group : groups()) {
    if (fits(PointShape(group.group, group.default_encoding))) {
      choices.push_back(concat("--group ", group.name));
      continue;
    }
    for (const Encoding encoding : group.encodings) {
      if (!fits(PointShape(group.group, encoding))) continue;
      choices.push_back(concat("--group ", group.name, " --encoding ", to_string(encoding)));
      break;
    }
  }
  return choices.empty() ? "" : concat("; ", lead, " ", listed(choices, "or"));
}

std::string suggest_for_line(std::uint64_t size) {
  return suggest(
      [&](const PointShape& shape) {
        return shape.size(Form::compressed) == size || shape.size(Form::uncompressed) == size;
      },
      "that length fits");
}

std::string suggest_for_file(ByteView head, std::uint64_t size) {
  return suggest(
      [&](const PointShape& shape) {
        const Form form = shape.likely_form(head, false);
        return size % shape.size(form) == 0 && shape.support(head, form) > 0;
      },
      "its content fits");
}

}  // namespace

Reader open_raw_points(ByteStream& stream, const PointFileOptions& options) {
  const PointShape shape(plain_group(options), options.encoding);
  const auto size = stream.size();
  const Form form = shape.likely_form(stream.peek(), options.uncompressed, size);
  std::string advice;
  if (size && *size % shape.size(form) != 0 && shape.support(stream.peek(), form) == 0) {
    advice = suggest_for_file(stream.peek(), *size);
  }
  if (advice.empty()) advice = "; if it is whole, check --group, --encoding and --format";
  return single_list("raw binary", shape.group(), shape.format(form),
                     raw_list(stream, shape.size(form), point_noun(shape.group()), advice));
}

Reader open_hex_points(std::shared_ptr<TextReader> text, const PointFileOptions& options) {
  const PointShape shape(plain_group(options), options.encoding);
  HexLinesSpec spec{.noun = point_noun(shape.group()),
                    .sizes = {shape.size(Form::compressed)},
                    .advise = suggest_for_line,
                    .lone_zero = shape.format(Form::compressed).encoding == Encoding::sec1};
  if (shape.has_two_forms()) spec.sizes.push_back(shape.size(Form::uncompressed));
  auto lines = hex_lines(std::move(text), std::move(spec));
  const Form form =
      lines->record_size() == shape.size(Form::compressed) ? Form::compressed : Form::uncompressed;
  return single_list("hex lines", shape.group(), shape.format(form), std::move(lines));
}

}  // namespace pointmill::formats
