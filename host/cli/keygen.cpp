// pointmill keygen. Its output bypasses `ItemWriter`, whose buffers are neither wiped nor kept off
// the disk.
#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "host/cli/commands.hpp"
#include "host/cli/items.hpp"
#include "host/cli/text.hpp"
#include "pointmill/secrets.hpp"

namespace pointmill::cli {
namespace {

/// The text around the three fields of a pair, and between two pairs.
struct Punctuation {
  std::array<std::string_view, 3> before;
  std::string_view after;
  std::string_view start;  ///< Before the first pair.
  std::string_view between;
};

constexpr Punctuation lines{{"", " ", " "}, "\n", "", ""};
constexpr Punctuation json_items{{R"({"secret": ")", R"(", "public_key": ")", R"(", "string": ")"},
                                 R"("})",
                                 R"({"items": [)",
                                 ", "};

class PairWriter {
 public:
  PairWriter(Output& output, const KeyLayout& layout, const Punctuation& marks)
      : output_(output),
        sizes_{layout.secret_size, layout.public_key_size, layout.string_size},
        marks_(marks) {}

  void write(ByteView records) {
    constexpr std::size_t per_write = std::size_t{1} << 18;
    while (!records.empty()) {
      put(std::exchange(begun_, true) ? marks_.between : marks_.start);
      for (std::size_t field = 0; field < sizes_.size(); ++field) {
        put(marks_.before[field]);
        text_.resize(text_.size() + (2 * sizes_[field]));
        put_hex(records.first(sizes_[field]), &text_[text_.size() - (2 * sizes_[field])]);
        records = records.subspan(sizes_[field]);
      }
      put(marks_.after);
      if (records.empty() || text_.size() >= per_write) {
        output_.write({text_.data(), text_.size()});
        text_.clear();
      }
    }
  }

 private:
  void put(std::string_view text) { text_.insert(text_.end(), text.begin(), text.end()); }

  Output& output_;
  std::array<std::size_t, 3> sizes_;
  Punctuation marks_;
  std::vector<char, WipingAllocator<char>> text_;
  bool begun_ = false;
};

}  // namespace

ExitCode run_keygen(const Options& options) {
  const Group group = options.group_or_default();
  const KeyLayout layout = key_layout(group, options.scheme);
  const bool in_json = items_go_into_json(options.output, options.json);
  WatchedEngine engine(options);
  Output output(options.output.path, Content::secret);
  PairWriter text(output, layout, in_json ? json_items : lines);

  const auto write = [&](ByteView records, std::size_t) {
    if (output.is_stream()) engine.erase_bar();
    if (options.output.binary) {
      output.write({reinterpret_cast<const char*>(records.data()), records.size()});
    } else {
      text.write(records);
    }
  };
  engine->keygen(group, options.count, write, {.scheme = layout.scheme});
  engine.end_work();

  Json::Members members{{"group", to_string(group)},
                        {"count", options.count},
                        {"backend", engine->backend()},
                        {"scheme", to_string(layout.scheme)}};
  if (in_json) {
    output.write(concat(options.count == 0 ? json_items.start : "", "], ",
                        Json::object(members).text().substr(1), "\n"));
  }
  output.finish();
  output.commit();
  if (options.json && !in_json) {
    members.emplace_back("output", options.output.path);
    print_json(members);
  }
  return ExitCode::done;
}

}  // namespace pointmill::cli
