// The files that a run writes, which stand or fall together. Until `keep_files`, a failure or a
// signal that ends the program removes them all, and puts back those that they replaced.
#pragma once

#include <functional>
#include <string>

namespace pointmill::cli {

/// Notes the file at `path` that `create` makes beside `target`, if that returns true.
bool create_draft(const std::string& path, const std::string& target,
                  const std::function<bool()>& create);

/// Gives a draft its target's name, in one step. On failure, `errno` has the cause. A file that is
/// replaced can come back only on a file system that has hard links, as FAT does not.
[[nodiscard]] bool place_draft(const std::string& path, bool may_replace);

/// One of these ends the run.
void keep_files() noexcept;
void undo_files() noexcept;

}  // namespace pointmill::cli
