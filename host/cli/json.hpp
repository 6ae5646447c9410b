// JSON for --json. It is only ever written, and its longest arrays do not fit in memory.
#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "host/cli/spool.hpp"

namespace pointmill::cli {

/// One value, as its text.
class Json {
 public:
  using Members = std::vector<std::pair<std::string_view, Json>>;

  /// Bytes that are not UTF-8 become U+FFFD.
  Json(std::string_view string);
  Json(const std::string& string) : Json(std::string_view(string)) {}
  Json(const char* string) : Json(std::string_view(string)) {}
  Json(bool truth) : text_(truth ? "true" : "false") {}
  Json(std::integral auto number) : text_(std::to_string(number)) {}
  /// An infinite number becomes null.
  Json(double number);

  static Json array(const std::vector<Json>& elements);
  /// Keys are written as they are, so they must need no escaping.
  static Json object(const Members& members);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  Json() = default;
  std::string text_;
};

inline void append(Json::Members& members, const Json::Members& more) {
  members.insert(members.end(), more.begin(), more.end());
}

/// A member that is an array, whose elements, and the commas between, were spooled.
struct LongArray {
  std::string_view key;
  const Spool* elements;
};

/// An object on a line of standard output. It has at least one of `members`, then the `arrays`.
void print_json(const Json::Members& members, const std::vector<LongArray>& arrays = {});

}  // namespace pointmill::cli
