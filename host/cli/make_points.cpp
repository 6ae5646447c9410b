// The commands that make points from other data: hash, generators, map and decode.
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "host/cli/commands.hpp"
#include "host/cli/items.hpp"
#include "host/cli/text.hpp"
#include "pointmill/error.hpp"

namespace pointmill::cli {
namespace {

/// 0, 1, ... as 8 big-endian bytes.
class Counters : public MessageSource {
 public:
  explicit Counters(std::uint64_t count) : count_(count) {}

  std::optional<MessageBlock> next(std::size_t max_count) override {
    if (next_ == count_) return std::nullopt;
    MessageBlock block;
    for (; next_ < count_ && block.ends.size() < max_count; ++next_) {
      for (int shift = 56; shift >= 0; shift -= 8) {
        block.bytes.push_back(static_cast<std::uint8_t>(next_ >> shift));
      }
      block.ends.push_back(block.bytes.size());
    }
    return block;
  }

  [[nodiscard]] std::optional<std::uint64_t> size_hint() const override { return count_; }

 private:
  std::uint64_t count_;
  std::uint64_t next_ = 0;
};

/// Checked before a file is read, whose records' size follows from the map.
void require_map(const GroupInfo& group) {
  if (group.has_hash) return;
  std::vector<std::string_view> others;
  for (const GroupInfo& other : groups()) {
    if (other.has_hash) others.push_back(other.name);
  }
  throw Error(ErrorKind::usage,
              concat(group.name, " has no map to the curve; choose from ", join(others, ", ")));
}

ExitCode make_points(
    const Options& options, Json::Members details,
    const std::function<void(WatchedEngine&, const GroupInfo&, const Sink&)>& make) {
  const GroupInfo& group = info(options.group_or_default());
  require_map(group);
  append(details, describe(group.group, options.output.format));
  WatchedEngine engine(options);
  ItemWriter items(options.output, options.json);
  make(engine, group, items.sink());
  items.deliver(engine, group.group, details);
  return ExitCode::done;
}

ExitCode hash_messages(const Options& options, MessageSource& messages) {
  return make_points(options, {{"dst", options.hashing.dst}},
                     [&](WatchedEngine& engine, const GroupInfo& group, const Sink& sink) {
                       engine->hash(group.group, messages, sink,
                                    {.dst = options.hashing.dst,
                                     .construction = options.hashing.construction,
                                     .output = options.output.format});
                     });
}

}  // namespace

ExitCode run_hash(const Options& options) {
  return hash_messages(options, *open_messages(options.input.path, options.hashing.messages));
}

ExitCode run_generators(const Options& options) {
  Counters counters(options.count);
  return hash_messages(options, counters);
}

ExitCode run_map(const Options& options) {
  const auto map = [&](WatchedEngine& engine, const GroupInfo& group, const Sink& sink) {
    const auto elements = open_records(options.input.path, group.element_size * group.degree,
                                       options.input.file.format);
    engine->map(group.group, *elements, sink, {.output = options.output.format});
  };
  return make_points(options, {}, map);
}

ExitCode run_decode(const Options& options) {
  const auto decode = [&](WatchedEngine& engine, const GroupInfo& group, const Sink& sink) {
    const auto strings =
        open_records(options.input.path, group.uniform_size, options.input.file.format);
    engine->decode(group.group, *strings, sink, {.output = options.output.format});
  };
  return make_points(options, {{"scheme", "squared"}}, decode);
}

}  // namespace pointmill::cli
