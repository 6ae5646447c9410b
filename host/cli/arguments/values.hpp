// The values of options, from their text. Anything malformed is a usage error.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

#include "pointmill/files.hpp"
#include "pointmill/options.hpp"

namespace pointmill::cli {

/// Decimal digits only, from `least` to `most`.
std::uint64_t parse_number(std::string_view text, std::uint64_t least = 0,
                           std::uint64_t most = std::numeric_limits<std::uint64_t>::max());

/// Bytes, with an optional K, M, G or T for a power of 1024: "512M", "2GiB".
std::uint64_t parse_size(std::string_view text);

/// "A:B", where either end may be left out.
Range parse_range(std::string_view text);

/// "0,1".
std::vector<int> parse_devices(std::string_view text);

/// The position of `text` among `names`.
std::size_t parse_choice(std::string_view text, const std::vector<std::string_view>& names);

Distribution parse_distribution(std::string_view name);

/// In the order of the enumerators.
inline constexpr auto distribution_names =
    std::to_array<std::string_view>({"uniform", "zero-one-heavy", "all-equal", "small"});

}  // namespace pointmill::cli
