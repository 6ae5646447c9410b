// The names of file formats.
#include <array>

#include "host/types/names.hpp"
#include "pointmill/files.hpp"

namespace pointmill {
namespace {

constexpr auto format_names = std::to_array<std::string_view>(
    {"auto", "raw", "hex", "gnark-slice", "gnark-srs", "arkworks-vec"});

}  // namespace

std::string_view to_string(FileFormat format) { return name_of(format, format_names); }

FileFormat parse_file_format(std::string_view name) {
  return value_named<FileFormat>(name, format_names, "format");
}

}  // namespace pointmill
