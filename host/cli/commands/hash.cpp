// pointmill hash, generators and map.
#include <cstddef>
#include <cstdint>
#include <optional>

#include "host/cli/commands/table.hpp"
#include "host/cli/output/items.hpp"
#include "pointmill/suites.hpp"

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

/// What `hash` and `generators` share.
class HashingCommand : public Command {
 public:
  ExitCode run(Session& session) final {
    const Suite suite = choose_suite(hashing_.dst, group_, construction_, hashing_.map);
    hashing_.construction = suite.construction;
    hashing_.map = suite.map;
    Engine& engine = session.engine();
    engine.hash(suite.group, {},
                hashing_);  // Refuses what the group lacks, before any file is read.
    Json details = describe(suite.group, hashing_.output);
    details["map"] = to_string(resolve_map(suite.group, suite.map, suite.construction));
    details["construction"] = to_string(suite.construction);
    details["dst"] = hashing_.dst;
    const auto messages = open(engine);
    ItemWriter items(session, items_);
    engine.hash(suite.group, *messages, items.sink(), hashing_);
    items.deliver(suite.group, details);
    return ExitCode::done;
  }

 protected:
  void add_hashing(CLI::App& app) {
    add_text(app, "--dst", "TEXT", "The domain separation tag", hashing_.dst)->required();
    add_group(app, group_, "that of a suite which the tag names, or bls12-381-g1");
    add_construction(app, construction_, "that of such a suite, or ro");
    add_map(app, hashing_.map);
    add_items_output(app, items_);
    add_point_writing(app, hashing_.output, ReadsPoints::no);
  }

 private:
  virtual std::unique_ptr<MessageSource> open(const Engine& engine) = 0;

  std::optional<Group> group_;
  std::optional<Construction> construction_;
  HashOptions hashing_;
  ItemOptions items_;
};

class HashCommand : public HashingCommand {
 public:
  explicit HashCommand(CLI::App& app) {
    add_examples(app,
                 {"hash messages.txt --dst MY-APP-V01",
                  "hash digests.hex --input hex --dst MY-APP-V01 --group bls12-381-g2",
                  "hash block.bin --input raw --dst BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_"});
    add_input(app, "FILE", "Messages: clean UTF-8 lines, unless --input says otherwise", path_)
        ->required();
    add_message_reading(app, reading_);
    add_hashing(app);
  }

 private:
  std::unique_ptr<MessageSource> open(const Engine& engine) override {
    reading_.memory_limit = engine.memory_limit();
    return open_messages(path_, reading_);
  }

  std::string path_;
  MessageFileOptions reading_;
};

class GeneratorsCommand : public HashingCommand {
 public:
  explicit GeneratorsCommand(CLI::App& app) {
    add_examples(app, {"generators --count 256 --dst MY-APP-V01-PEDERSEN"});
    add_count(app, "points", count_);
    add_hashing(app);
  }

 private:
  std::unique_ptr<MessageSource> open(const Engine&) override {
    return std::make_unique<Counters>(count_);
  }

  std::uint64_t count_ = 0;
};

class MapCommand : public Command {
 public:
  explicit MapCommand(CLI::App& app) {
    add_examples(app, {"map elements.hex --to-encoding evm"});
    add_input(app, "FILE", "Big-endian field elements, c0 before c1", path_)->required();
    add_group(app, group_);
    add_map(app, mapping_.map);
    add_record_format(app, format_);
    add_items_output(app, items_);
    add_point_writing(app, mapping_.output, ReadsPoints::no);
  }

  ExitCode run(Session& session) override {
    Json details = describe(group_, mapping_.output);
    Engine& engine = session.engine();
    // What the group lacks is refused by name, and not as a file whose records have the wrong size.
    engine.map(group_, {}, mapping_);
    ItemWriter items(session, items_);
    const std::size_t size = info(group_).element_size * info(group_).degree;
    engine.map(group_, *open_records(path_, size, format_), items.sink(), mapping_);
    details["map"] = to_string(resolve_map(group_, mapping_.map));
    items.deliver(group_, details);
    return ExitCode::done;
  }

 private:
  std::string path_;
  FileFormat format_ = FileFormat::automatic;
  Group group_ = Group::bls12_381_g1;
  MapOptions mapping_;
  ItemOptions items_;
};

}  // namespace

std::unique_ptr<Command> declare_hash(CLI::App& app) { return std::make_unique<HashCommand>(app); }

std::unique_ptr<Command> declare_generators(CLI::App& app) {
  return std::make_unique<GeneratorsCommand>(app);
}

std::unique_ptr<Command> declare_map(CLI::App& app) { return std::make_unique<MapCommand>(app); }

}  // namespace pointmill::cli
