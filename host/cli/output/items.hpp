// The items that a command produces: points, strings or scalars.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "host/cli/output/json.hpp"
#include "host/cli/output/output.hpp"
#include "host/cli/session.hpp"
#include "pointmill/sources.hpp"

namespace pointmill::cli {

struct ItemOptions {
  std::string path = "-";
  bool binary = false;
};

/// Writes hex lines or raw bytes. Under --json, items for standard output go into the object.
class ItemWriter {
 public:
  ItemWriter(Session& session, const ItemOptions& options);

  void write(ByteView records, std::size_t record_size);
  [[nodiscard]] Sink sink();
  /// Of the items written so far.
  [[nodiscard]] std::uint64_t count() const { return count_; }

  /// As for `Output`.
  void finish();
  void commit();
  [[nodiscard]] bool is_stream() const { return output_ && output_->is_stream(); }

  /// Ends the work, finishes and commits, then under --json prints the command's object, with
  /// `details` in it.
  void deliver(Group group, const Json& details, const LongMembers& arrays = {});

  /// Prints that object alone. Follows `commit`.
  void summarise(std::string_view backend, Group group, const Json& details,
                 LongMembers arrays = {}) const;

 private:
  void write_hex(ByteView records, std::size_t record_size);

  Session& session_;
  ItemOptions options_;
  std::unique_ptr<Output> output_;  ///< Unless the items go into `array_`.
  LongArray array_;
  std::string text_;
  std::uint64_t count_ = 0;
};

/// Whether --json and the items share standard output. Throws if those are to be binary.
bool items_go_into_json(const ItemOptions& options, bool json);

/// How points were written, for --json. Throws if the group lacks the encoding.
Json describe(Group group, const PointFormat& format);

}  // namespace pointmill::cli
