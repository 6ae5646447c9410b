// Output that appears whole or not at all.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "host/cli/output/printing.hpp"
#include "host/cli/output/replacement.hpp"
#include "host/cli/output/spool.hpp"

namespace pointmill::cli {

/// Nothing reaches the destination before `commit`. A regular file is replaced in one step, which
/// is undone if the run then fails; what goes to a pipe, a device or an inherited descriptor is
/// spooled until then. Secrets are the exception: a spool could put them on a disk, so they go to
/// such a stream at once.
class Output {
 public:
  /// "-" is standard output.
  explicit Output(const std::string& path, Content content = Content::ordinary);

  void write(std::string_view bytes);
  /// Ends the writing. Of several outputs, finish all before committing any.
  void finish();
  void commit();
  /// If so, ordinary bytes are written only by `commit`.
  [[nodiscard]] bool is_stream() const { return stream_.number() >= 0; }

 private:
  void open_stream(int number);

  std::string name_;
  Content content_;
  // At most one of these is set: neither for the null device.
  std::unique_ptr<Replacement> replacement_;
  os::Descriptor stream_;
  Spool withheld_;
};

/// Where a chain of symbolic links ends, whether or not anything is there.
std::filesystem::path follow_links(const std::string& name);

/// Whether output to `path` would take the place of a file that exists.
bool replaces_file(const std::string& path);

}  // namespace pointmill::cli
