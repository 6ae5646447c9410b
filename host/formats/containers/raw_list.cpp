// Binary points with nothing around them.
#include "host/formats/containers/point_shapes.hpp"
#include "host/formats/containers/table.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats {
namespace {

/// Whether the head is more than chance would give as records of this form.
bool holds_points(const PointShape& shape, ByteView head, Form form) {
  constexpr std::size_t tried = 16;
  if (shape.support(head, form) > 0) return true;
  for (std::size_t i = 0; i < tried; ++i) {
    const ByteView record = clipped(head, i * shape.size(form), shape.size(form));
    if (is_in_group(shape.group(), shape.format(form), record)) return true;
  }
  return false;
}

Reader open_raw(const Input& input) {
  constexpr std::size_t few_records = 3;  // These may all be bad, and still be meant as points.
  ByteStream& stream = input.stream;
  const PointFileOptions& options = input.options;
  const PointShape shape(plain_group(options), options.encoding);
  const auto size = stream.size();
  const ByteView head = stream.peek();
  const Form form = shape.likely_form(head, options.uncompressed, size);
  const std::string noun = concat(to_string(shape.group()), " point");

  const bool divides = size.value_or(0) % shape.size(form) == 0;
  const bool described = options.group || options.encoding != Encoding::standard;
  const bool plausible = divides && (described || head.size() <= few_records * shape.size(form));
  if (options.format == FileFormat::automatic && !plausible && !all_zero(head) &&
      !holds_points(shape, head, form)) {
    const std::string other = suggest_groups("its content fits", [&](const PointShape& each) {
      const Form own = each.likely_form(head, false);
      return size.value_or(0) % each.size(own) == 0 && each.support(head, own) > 0;
    });
    stream.fail(concat("not recognised: it is no known container, and no list of ", noun, "s of ",
                       shape.size(form), " bytes",
                       other.empty() ? "; check --group, --encoding and --format" : other));
  }
  auto check_end = refuse_zero_tail(stream, options);
  return single_list({.kind = "raw binary", .plain = true},
                     {{"", shape.group(), false},
                      shape.format(form),
                      raw_list(stream, shape.size(form), noun,
                               "; if it is whole, check --group, --encoding and --format")},
                     std::move(check_end));
}

}  // namespace

extern const Container raw_container{
    "raw", [](const Input& input) { return input.text ? Fit::none : Fit::bare; }, open_raw};

}  // namespace pointmill::formats
