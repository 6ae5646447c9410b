// pointmill keygen. Its output bypasses `ItemWriter`, whose buffers are neither wiped nor kept off
// the disk.
#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "host/cli/commands/table.hpp"
#include "host/cli/output/items.hpp"
#include "host/cli/output/text.hpp"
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

constexpr Punctuation pair_lines{{"", " ", " "}, "\n", "", ""};
constexpr Punctuation json_items{
    {R"({"secret":")", R"(","public_key":")", R"(","string":")"}, R"("})", R"({"items":[)", ","};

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

class KeygenCommand : public Command {
 public:
  explicit KeygenCommand(CLI::App& app) {
    add_examples(app,
                 {"keygen --count 1000 -o keys.txt", "keygen --group gls254 --count 1 --json"});
    add_count(app, "key pairs", count_);
    add_group(app, group_, "curve25519");
    add_scheme(app, options_.scheme,
               "elligator2 on curve25519, squared-ct on gls254, ellswift on secp256k1");
    add_items_output(app, items_, Content::secret);
  }

  ExitCode run(Session& session) override {
    const Group group = implied_group(group_, options_.scheme).value_or(Group::curve25519);
    const KeyLayout layout = key_layout(group, options_.scheme);
    const bool in_json = items_go_into_json(items_, session.json());
    Engine& engine = session.engine();
    Output output(items_.path, Content::secret);
    PairWriter text(output, layout, in_json ? json_items : pair_lines);

    const auto write = [&](ByteView records, std::size_t) {
      if (output.is_stream()) session.erase_bar();
      if (items_.binary) {
        output.write({reinterpret_cast<const char*>(records.data()), records.size()});
      } else {
        text.write(records);
      }
    };
    if (!items_.binary) options_.scheme = layout.scheme;  // The length of a line shows it.
    engine.keygen(group, count_, write, options_);
    session.end_work();

    Json object{{"group", to_string(group)},
                {"count", count_},
                {"backend", engine.backend()},
                {"scheme", to_string(layout.scheme)}};
    if (in_json) {
      output.write(
          concat(count_ == 0 ? json_items.start : "", "],", to_text(object).substr(1), "\n"));
    }
    output.finish();
    output.commit();
    if (session.json() && !in_json) {
      object["output"] = items_.path;
      print_json(object);
    }
    return ExitCode::done;
  }

 private:
  std::uint64_t count_ = 0;
  std::optional<Group> group_;
  KeygenOptions options_;
  ItemOptions items_;
};

}  // namespace

std::unique_ptr<Command> declare_keygen(CLI::App& app) {
  return std::make_unique<KeygenCommand>(app);
}

}  // namespace pointmill::cli
