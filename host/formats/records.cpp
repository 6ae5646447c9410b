// Files of plain records.
#include <limits>

#include "host/formats/containers/wrong_files.hpp"
#include "host/formats/text/text_list.hpp"
#include "host/formats/wording.hpp"
#include "pointmill/files.hpp"

namespace pointmill {
namespace formats {
namespace {

std::unique_ptr<RecordList> raw_or_hex(ByteStream& stream, FileFormat format, std::size_t size) {
  if (format == FileFormat::automatic) {
    refuse_wrong_file(stream);
  } else if (format != FileFormat::raw && format != FileFormat::hex) {
    stream.fail(concat("records come as raw or hex, not as ", to_string(format)), ErrorKind::usage);
  }
  if (!is_text(stream, format)) return raw_list(stream, size, "record");
  auto text = std::make_shared<TextReader>(stream);
  if (format == FileFormat::automatic && stream.size().value_or(1) % size == 0) {
    text->set_advice("; if the file is raw binary, give --format raw");
  }
  return hex_lines(std::move(text), size, "record");
}

class RecordFile final : public RecordSource {
 public:
  RecordFile(const std::string& path, std::size_t record_size, FileFormat format)
      : stream_(path), list_(raw_or_hex(stream_, format, record_size)) {}

  std::optional<Records> next(std::size_t max_count) override {
    require_block_size(max_count);
    Records records = list_->read(max_count);
    if (records.count != 0) return records;
    require_unchanged();
    return std::nullopt;
  }

  void require_unchanged() const override { stream_.require_unchanged(); }

  [[nodiscard]] std::optional<std::uint64_t> size_hint() const override {
    return list_->estimate();
  }
  [[nodiscard]] std::string name() const override { return stream_.name(); }

 private:
  ByteStream stream_;
  std::unique_ptr<RecordList> list_;
};

}  // namespace
}  // namespace formats

std::unique_ptr<RecordSource> open_records(const std::string& path, std::size_t record_size,
                                           FileFormat format) {
  if (record_size == 0 || record_size > std::numeric_limits<std::uint32_t>::max()) {
    throw Error(ErrorKind::usage, formats::concat("a record cannot have ", record_size, " bytes"));
  }
  return std::make_unique<formats::RecordFile>(path, record_size, format);
}

}  // namespace pointmill
