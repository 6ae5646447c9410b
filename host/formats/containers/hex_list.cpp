// Points in hex, one a line.
#include "host/formats/containers/point_shapes.hpp"
#include "host/formats/containers/table.hpp"
#include "host/formats/text/text_list.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats {
namespace {

Reader open_hex(const Input& input) {
  const PointShape shape(plain_group(input.options), input.options.encoding);
  HexLinesSpec spec{.noun = concat(to_string(shape.group()), " point"),
                    .sizes = {shape.size(Form::compressed)},
                    .advise =
                        [](std::uint64_t size) {
                          return suggest_groups("that length fits", [&](const PointShape& each) {
                            return each.size(Form::compressed) == size ||
                                   each.size(Form::uncompressed) == size;
                          });
                        },
                    .lone_zero = shape.format(Form::compressed).encoding == Encoding::sec1};
  if (shape.has_two_forms()) spec.sizes.push_back(shape.size(Form::uncompressed));
  auto lines = hex_lines(std::make_shared<TextReader>(input.stream), std::move(spec));
  const Form form =
      lines->record_size() == shape.size(Form::compressed) ? Form::compressed : Form::uncompressed;
  return single_list("hex lines",
                     {{"", shape.group(), false}, shape.format(form), std::move(lines)}, true);
}

}  // namespace

extern const Container hex_container{
    "hex", [](const Input& input) { return input.text ? Fit::bare : Fit::none; }, open_hex};

}  // namespace pointmill::formats
