// The commands that make points from other data: hash, generators, map and decode.
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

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

/// `make` writes the points, and returns its details for --json.
ExitCode make_points(const Options& options,
                     const std::function<Json::Members(WatchedEngine&, Group, const Sink&)>& make) {
  const Group group = options.group_or_default();
  const Json::Members format = describe(group, options.output.format);
  WatchedEngine engine(options);
  ItemWriter items(options.output, options.json);
  Json::Members details = make(engine, group, items.sink());
  append(details, format);
  items.deliver(engine, group, details);
  return ExitCode::done;
}

ExitCode hash_messages(const Options& options, MessageSource& messages) {
  return make_points(options, [&](WatchedEngine& engine, Group group, const Sink& sink) {
    const HashOptions hashing{.dst = options.hashing.dst,
                              .construction = options.hashing.construction,
                              .output = options.output.format,
                              .map = options.hashing.map};
    engine->hash(group, messages, sink, hashing);
    Json::Members details = describe(group, hashing);
    details.emplace_back("dst", hashing.dst);
    return details;
  });
}

}  // namespace

ExitCode run_hash(const Options& options) {
  return hash_messages(options, *open_messages(options.input.path, options.hashing.messages,
                                               options.engine.memory_limit));
}

ExitCode run_generators(const Options& options) {
  Counters counters(options.count);
  return hash_messages(options, counters);
}

// These two first run on no input. What the group lacks is then refused by name, and not as a file
// whose records have the wrong size.

ExitCode run_map(const Options& options) {
  return make_points(options, [&](WatchedEngine& engine, Group group, const Sink& sink) {
    const MapOptions mapping{.output = options.output.format, .map = options.hashing.map};
    engine->map(group, {}, mapping);
    const auto elements =
        open_records(options.input.path, info(group).element_size * info(group).degree,
                     options.input.file.format);
    engine->map(group, *elements, sink, mapping);
    return Json::Members{{"map", to_string(resolve_map(group, mapping.map))}};
  });
}

ExitCode run_decode(const Options& options) {
  return make_points(options, [&](WatchedEngine& engine, Group group, const Sink& sink) {
    const DecodeOptions decoding{.output = options.output.format,
                                 .scheme = options.scheme_or_default()};
    engine->decode(group, {}, decoding);
    const std::size_t size = string_size(group, decoding.scheme);
    try {
      engine->decode(group, *open_records(options.input.path, size, options.input.file.format),
                     sink, decoding);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::input) throw;
      std::string message = error.what();
      for (const Scheme other : info(group).schemes) {
        if (string_size(group, other) == size) continue;
        message += concat(". Strings of ", std::to_string(string_size(group, other)),
                          " bytes need --scheme ", to_string(other));
      }
      throw Error(error.kind(), message);
    }
    return Json::Members{{"scheme", to_string(decoding.scheme)}};
  });
}

}  // namespace pointmill::cli
