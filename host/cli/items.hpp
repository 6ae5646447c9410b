// The items that a command produces: points, strings or scalars.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "host/cli/json.hpp"
#include "host/cli/options.hpp"
#include "host/cli/output.hpp"
#include "host/cli/progress.hpp"
#include "host/cli/spool.hpp"
#include "pointmill/sources.hpp"

namespace pointmill::cli {

/// Writes hex lines or raw bytes. Under --json, items for standard output go into the object.
class ItemWriter {
 public:
  ItemWriter(const OutputOptions& options, bool json);

  void write(ByteView records, std::size_t record_size);
  [[nodiscard]] Sink sink();

  /// As for `Output`.
  void finish();
  void commit();
  [[nodiscard]] bool is_stream() const { return output_ && output_->is_stream(); }

  /// Finishes and commits, then under --json prints the command's object, with `details` in it.
  void deliver(WatchedEngine& engine, Group group, const Json::Members& details);

  /// Prints that object alone. Follows `commit`.
  void summarise(std::string_view backend, Group group, const Json::Members& details,
                 std::vector<LongArray> arrays = {}) const;

 private:
  void write_hex(ByteView records, std::size_t record_size);

  OutputOptions options_;
  bool json_;
  std::unique_ptr<Output> output_;  ///< Unless the items go into `array_`.
  Spool array_;
  std::string text_;
  std::uint64_t count_ = 0;
};

/// Whether --json and the items share standard output. Throws if those are to be binary.
bool items_go_into_json(const OutputOptions& options, bool json);

/// The hash function, for --json. Throws if the group lacks it.
Json::Members describe(Group group, const HashOptions& hashing);

/// How points were written, for --json. Throws if the group lacks the encoding.
Json::Members describe(Group group, const PointFormat& format);

}  // namespace pointmill::cli
