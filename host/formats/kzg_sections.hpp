// The sections of Ethereum's KZG setup, which its text and JSON files share.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "host/formats/section_reader.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats {

struct KzgSection {
  std::string_view name;
  Group group;

  [[nodiscard]] std::size_t record_size() const { return point_size(group); }
  [[nodiscard]] std::string noun() const { return concat(name, " point"); }
  [[nodiscard]] PointList list(std::unique_ptr<RecordList> records) const {
    return {{.name = std::string(name), .group = group, .infinity_allowed = false},
            resolve(group, {}),
            std::move(records)};
  }
};

/// In the text file's order.
inline constexpr std::array kzg_sections{KzgSection{"g1_lagrange", Group::bls12_381_g1},
                                         KzgSection{"g2_monomial", Group::bls12_381_g2},
                                         KzgSection{"g1_monomial", Group::bls12_381_g1}};

inline Contents kzg_contents(std::string_view kind, std::optional<std::uint64_t> estimate) {
  Contents contents{.kind = kind, .group = kzg_sections[0].group, .estimate = estimate};
  for (const KzgSection& section : kzg_sections) contents.names.emplace_back(section.name);
  return contents;
}

}  // namespace pointmill::formats
