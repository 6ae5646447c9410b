#include "host/cli/output/items.hpp"

#include <algorithm>
#include <string_view>

#include "host/cli/output/file_guards.hpp"
#include "host/cli/output/text.hpp"
#include "pointmill/error.hpp"

namespace pointmill::cli {
namespace {

constexpr std::size_t records_per_write = 2048;

}  // namespace

ItemWriter::ItemWriter(Session& session, const ItemOptions& options)
    : session_(session), options_(options) {
  if (!items_go_into_json(options, session.json()))
    output_ = std::make_unique<Output>(options.path);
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
  const std::string_view before = output_ ? "" : ",\"";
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
    array_.add_text(std::string_view(text_).substr(1));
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

void ItemWriter::deliver(Group group, const Json& details, const LongMembers& arrays) {
  session_.end_work();
  finish();
  commit();
  summarise(session_.engine().backend(), group, details, arrays);
}

void ItemWriter::summarise(std::string_view backend, Group group, const Json& details,
                           LongMembers arrays) const {
  if (!session_.json()) return;
  Json object{{"group", to_string(group)}, {"count", count_}, {"backend", backend}};
  if (!details.empty()) object.update(details);
  if (output_) {
    object["output"] = options_.path;
  } else {
    arrays.emplace_back("items", &array_);
  }
  print_json(object, arrays);
}

bool items_go_into_json(const ItemOptions& options, bool json) {
  if (!json || !same_file(options.path, "-")) return false;
  if (!options.binary) return true;
  throw Error(ErrorKind::usage, "--binary and --json both need standard output; add -o FILE");
}

Json describe(Group group, const PointFormat& format) {
  const PointFormat resolved = resolve(group, format);
  return {{"encoding", to_string(resolved.encoding)},
          {"compressed", resolved.form == Form::compressed}};
}

}  // namespace pointmill::cli
