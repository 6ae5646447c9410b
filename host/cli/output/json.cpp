#include "host/cli/output/json.hpp"

#include "host/cli/output/printing.hpp"
#include "host/cli/output/text.hpp"

namespace pointmill::cli {

std::string to_text(const Json& value) {
  return value.dump(-1, ' ', true, Json::error_handler_t::replace);
}

void LongArray::add_text(std::string_view text) {
  if (!std::exchange(empty_, false)) elements_.append(",");
  elements_.append(text);
}

TextSink LongArray::add_pieces() {
  add_text("");
  return [this](std::string_view text) { elements_.append(text); };
}

void LongArray::write(const TextSink& sink) const {
  sink("[");
  elements_.replay(sink);
  sink("]");
}

void write_json(const TextSink& sink, const Json& object, const LongMembers& arrays) {
  std::string text = to_text(object);
  text.pop_back();
  sink(text);
  for (const auto& [key, array] : arrays) {
    sink(concat(",", to_text(key), ":"));
    array->write(sink);
  }
  sink("}");
}

void print_json(const Json& object, const LongMembers& arrays) {
  write_json(print, object, arrays);
  print("\n");
}

}  // namespace pointmill::cli
