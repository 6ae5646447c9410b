#include "host/cli/items.hpp"

#include <algorithm>
#include <string_view>

#include "host/cli/text.hpp"
#include "pointmill/error.hpp"

namespace pointmill::cli {
namespace {

constexpr std::size_t records_per_write = 2048;

}  // namespace

ItemWriter::ItemWriter(const OutputOptions& options, bool json) : options_(options), json_(json) {
  if (!items_go_into_json(options, json)) output_ = std::make_unique<Output>(options.path);
}

void ItemWriter::write(ByteView records, std::size_t record_size) {
  if (records.empty()) return;
  if (options_.binary) {
    output_->write({reinterpret_cast<const char*>(records.data()), records.size()});
    count_ += records.size() / record_size;
    return;
  }
  while (!records.empty()) {
    const std::size_t size = std::min(records.size(), records_per_write * record_size);
    write_hex(records.first(size), record_size);
    records = records.subspan(size);
  }
}

void ItemWriter::write_hex(ByteView records, std::size_t record_size) {
  const std::string_view before = output_ ? "" : ", \"";
  const char after = output_ ? '\n' : '"';
  const std::size_t count = records.size() / record_size;
  text_.resize(count * (before.size() + (2 * record_size) + 1));
  char* out = text_.data();
  for (std::size_t i = 0; i < count; ++i) {
    out = std::ranges::copy(before, out).out;
    out = put_hex(records.subspan(i * record_size, record_size), out);
    *out++ = after;
  }
  if (output_) {
    output_->write(text_);
  } else {
    array_.append(std::string_view(text_).substr(count_ == 0 ? before.find('"') : 0));
  }
  count_ += count;
}

Sink ItemWriter::sink() {
  return [this](ByteView records, std::size_t record_size) { write(records, record_size); };
}

void ItemWriter::finish() {
  if (output_) output_->finish();
}

void ItemWriter::commit() {
  if (output_) output_->commit();
}

void ItemWriter::deliver(WatchedEngine& engine, Group group, const Json::Members& details) {
  engine.end_work();
  finish();
  commit();
  summarise(engine->backend(), group, details);
}

void ItemWriter::summarise(std::string_view backend, Group group, const Json::Members& details,
                           std::vector<LongArray> arrays) const {
  if (!json_) return;
  Json::Members members{{"group", to_string(group)}, {"count", count_}, {"backend", backend}};
  append(members, details);
  if (output_) {
    members.emplace_back("output", options_.path);
  } else {
    arrays.push_back({"items", &array_});
  }
  print_json(members, arrays);
}

bool items_go_into_json(const OutputOptions& options, bool json) {
  if (!json || !same_destination(options.path, "-")) return false;
  if (!options.binary) return true;
  throw Error(ErrorKind::usage, "--binary and --json both need standard output; add -o FILE");
}

Json::Members describe(Group group, const HashOptions& hashing) {
  return {{"map", to_string(resolve_map(group, hashing.map, hashing.construction))},
          {"construction", to_string(hashing.construction)}};
}

Json::Members describe(Group group, const PointFormat& format) {
  const PointFormat resolved = resolve(group, format);
  return {{"encoding", to_string(resolved.encoding)},
          {"compressed", resolved.form == Form::compressed}};
}

}  // namespace pointmill::cli
