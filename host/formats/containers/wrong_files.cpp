#include "host/formats/containers/wrong_files.hpp"

#include <algorithm>
#include <array>

#include "host/formats/text/encoding.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats {
namespace {

struct Archive {
  std::string_view magic;
  std::string_view name;
  std::string_view remedy;
};

constexpr std::array archives{
    Archive{"\x1f\x8b\x08", "a gzip", "decompress it with gunzip, or pipe it through zcat"},
    Archive{"\x28\xb5\x2f\xfd", "a zstd", "decompress it with unzstd, or pipe it through zstdcat"},
    Archive{"\xfd\x37zXZ", "an xz", "decompress it with unxz, or pipe it through xzcat"},
    Archive{"PK\x03\x04", "a zip", "unzip it; if it is a spreadsheet, save that as CSV"}};

/// Whether the first characters are ASCII in units of two bytes, in either order.
bool is_unmarked_utf16(ByteView head) {
  constexpr std::size_t sample = 32;
  if (head.size() < sample) return false;
  return std::ranges::any_of(std::array{little_endian, big_endian}, [&](auto unit_at) {
    for (std::size_t at = 0; at < sample; at += 2) {
      const std::uint64_t unit = unit_at(head.subspan(at, 2));
      if ((unit < ' ' || unit > '~') && unit != '\t' && unit != '\r' && unit != '\n') return false;
    }
    return true;
  });
}

}  // namespace

void refuse_wrong_file(ByteStream& stream) {
  const ByteView head = stream.peek();
  for (const auto& [magic, name, remedy] : archives) {
    if (as_chars(head).starts_with(magic)) {
      stream.fail(concat("this is ", name, " archive; ", remedy));
    }
  }
  if (is_unmarked_utf16(head)) {
    stream.fail(
        "this is UTF-16 text with no byte order mark; save it as UTF-8, or give --format raw if "
        "it is binary");
  }
  const std::string text = text_of(head).value_or("");
  if (text.starts_with("version https://git-lfs.")) {
    stream.fail("this is a Git LFS pointer, not the file itself; fetch that with git lfs pull");
  }
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  if (start != std::string::npos && text[start] == '<' && text.find('>') != std::string::npos) {
    stream.fail(
        "this is an HTML or XML page, such as a server sends for an error; read it, and download "
        "the file again from its direct link");
  }
}

}  // namespace pointmill::formats
