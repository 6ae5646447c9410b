// Finds the options that a file of points should have been read with.
#pragma once

#include <cstddef>
#include <string>

#include "pointmill/files.hpp"

namespace pointmill::cli {

/// A source's first records, kept because a pipe cannot be read again.
struct Sample {
  Sample() = default;
  explicit Sample(const PointBlock& block);

  Group group = Group::bls12_381_g1;
  PointFormat format;  ///< Resolved.
  Bytes bytes;
  bool from_lines = false;  ///< If so, no other size of record can fit.
};

/// A sentence naming a group and other options under which the first points are valid. Empty if
/// there are none, or if those points are valid as they were read.
std::string suggest_options(const std::string& path, const PointFileOptions& given,
                            const Sample& sample);

}  // namespace pointmill::cli
