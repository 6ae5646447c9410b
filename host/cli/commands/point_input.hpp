// A command's file of points.
#pragma once

#include <functional>
#include <string>
#include <utility>

#include "host/cli/commands/suggest.hpp"
#include "pointmill/files.hpp"

namespace pointmill::cli {

/// Remembers how the file starts, in order to suggest better options if it will not read.
class PointInput {
 public:
  PointInput(std::string path, PointFileOptions options)
      : path_(std::move(path)), options_(std::move(options)) {}

  /// Opens the file for `job`. An input error gains a suggestion on its way out, if there is one.
  /// `as_powers` says that even a plain list will have its structure checked.
  void read(const std::function<void(PointFile&)>& job, bool as_powers = false);

  // These follow `read`.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& kind() const { return kind_; }
  /// Empty unless most finite points are invalid, and other options would fit.
  [[nodiscard]] std::string suggestion(const Report& report) const;

 private:
  std::string path_;
  PointFileOptions options_;
  std::string name_;
  std::string kind_;
  Sample sample_;
};

}  // namespace pointmill::cli
