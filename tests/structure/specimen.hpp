// An outside file that a test changes, and then validates.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "pointmill/pointmill.hpp"
#include "tests/support/support.hpp"

namespace pointmill::test {

class Specimen {
 public:
  /// `name` is under the outside vectors.
  explicit Specimen(std::string_view name);

  /// The data of a snarkjs section.
  std::span<std::uint8_t> section(unsigned id);
  /// Writes the sections of a snarkjs file in the opposite order.
  void reverse_sections();
  void resize_section(unsigned id, std::size_t size);
  [[nodiscard]] std::string save() const;

  [[nodiscard]] Report validate(const ValidateOptions& options = {},
                                const EngineOptions& engine = {}) const;

  Bytes bytes;

 private:
  ScratchFolder folder_;
};

void swap_records(std::span<std::uint8_t> records, std::size_t size, std::size_t a, std::size_t b);

/// The checks that failed, each once and in order, as in "powers lagrange".
std::string failed_checks(const Report& report);
std::string names_of(const std::vector<Check>& checks);

}  // namespace pointmill::test
