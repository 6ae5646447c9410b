// What --json prints. Its longest arrays do not fit in memory.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "host/cli/output/spool.hpp"

namespace pointmill::cli {

using Json = nlohmann::ordered_json;
using TextSink = std::function<void(std::string_view)>;

/// In ASCII, so that it cannot steer a terminal. Bytes that are not UTF-8 become U+FFFD.
std::string to_text(const Json& value);

/// An array whose elements are spooled as text.
class LongArray {
 public:
  /// Starts an element, or several with commas between them.
  void add_text(std::string_view text);
  void add(const Json& element) { add_text(to_text(element)); }
  /// Starts an element, whose text goes to the sink in pieces.
  [[nodiscard]] TextSink add_pieces();

  void write(const TextSink& sink) const;

 private:
  Spool elements_;
  bool empty_ = true;
};

using LongMembers = std::vector<std::pair<std::string_view, const LongArray*>>;

/// `object`, which has at least one member, with the `arrays` as its last ones.
void write_json(const TextSink& sink, const Json& object, const LongMembers& arrays);
/// The same on a line of standard output.
void print_json(const Json& object, const LongMembers& arrays = {});

}  // namespace pointmill::cli
