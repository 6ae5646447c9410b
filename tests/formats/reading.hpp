// Reading test data back through a file or through standard input.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "pointmill/error.hpp"
#include "pointmill/files.hpp"

namespace pointmill::test {

/// Test data, binary or not, is kept in strings.
using Data = std::string;

enum class Via : std::uint8_t { file, pipe };

/// Calls `use` with a path that gives `data`: a file's, or "-" with a pipe behind it.
void with_input(const Data& data, Via via, const std::function<void(const std::string&)>& use);

struct SectionRead {
  std::string name;
  Group group = Group::bls12_381_g1;
  bool infinity_allowed = true;
  PointFormat format;
  Data bytes;
  std::uint64_t first_index = 0;
  std::vector<std::uint64_t> lines;

  friend bool operator==(const SectionRead&, const SectionRead&) = default;
};

using Sections = std::vector<SectionRead>;

/// Reads to the end, and throws a `std::logic_error` if a block breaks the contract of a source.
Sections read_all(PointFile& file, std::size_t block_size = 7);
Sections read_points(const Data& data, Via via, const PointFileOptions& options = {});

struct Scalars {
  Data bytes;
  ScalarEncoding encoding = ScalarEncoding::big_endian;

  friend bool operator==(const Scalars&, const Scalars&) = default;
};

/// From the last block to the first.
Scalars read_all(const ScalarSource& source, std::size_t block_size = 7);
/// Through `read_scalars`.
Scalars held_scalars(const std::string& path, const ScalarFileOptions& options);

using Messages = std::vector<Data>;

Messages read_all(MessageSource& source, std::size_t block_size = 3);

/// "name:count" for each section, with "!" after those that refuse infinity.
std::string outline(const Sections& sections);

/// The message of the error of this kind that `action` throws; otherwise says what happened.
std::string error_of(const std::function<void()>& action, ErrorKind kind = ErrorKind::input);
std::string refusal(const Data& data, Via via, const PointFileOptions& options = {},
                    ErrorKind kind = ErrorKind::input);
/// The same, for a file that must be refused before any point is read.
std::string refusal_at_open(const Data& data, const PointFileOptions& options = {});

Data vector_data(std::string_view name);

}  // namespace pointmill::test
