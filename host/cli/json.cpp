#include "host/cli/json.hpp"

#include <nlohmann/json.hpp>

namespace pointmill::cli {

Json::Json(std::string_view string)
    : text_(nlohmann::json(string).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {
}

Json::Json(double number) : text_(nlohmann::json(number).dump()) {}

Json Json::array(const std::vector<Json>& elements) {
  Json json;
  json.text_ = "[";
  for (const Json& element : elements) {
    json.text_.append(json.text_.size() == 1 ? "" : ", ").append(element.text_);
  }
  json.text_ += ']';
  return json;
}

Json Json::object(const Members& members) {
  Json json;
  json.text_ = "{";
  for (const auto& [key, value] : members) {
    json.text_.append(json.text_.size() == 1 ? "\"" : ", \"").append(key).append("\": ");
    json.text_.append(value.text_);
  }
  json.text_ += '}';
  return json;
}

void print_json(const Json::Members& members, const std::vector<LongArray>& arrays) {
  std::string text = Json::object(members).text();
  text.pop_back();
  for (const auto& [key, elements] : arrays) {
    print(text.append(", \"").append(key).append("\": ["));
    elements->replay(print);
    text = "]";
  }
  print(text + "}\n");
}

}  // namespace pointmill::cli
