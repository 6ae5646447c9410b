#include "host/cli/output/secret_keys.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string_view>
#include <system_error>

#include "host/cli/bench/result_checks.hpp"
#include "pointmill/error.hpp"
#include "pointmill/ternary.hpp"

namespace pointmill::cli {
namespace {

bool starts_with_pair_line(std::string_view text, const KeyLayout& layout) {
  for (const auto& [size, end] : {std::pair{layout.secret_size, ' '},
                                  {layout.public_key_size, ' '},
                                  {layout.string_size, '\n'}}) {
    if (text.find_first_not_of("0123456789abcdef") != 2 * size || text[2 * size] != end) {
      return false;
    }
    text.remove_prefix((2 * size) + 1);
  }
  return true;
}

/// In binary, the sign of a pair is that its string decodes to its public key.
bool starts_with_pair_record(ByteView bytes, Group group, const KeyLayout& layout) {
  if (bytes.size() < layout.record_size()) return false;
  try {
    Engine engine({.backend = Backend::scalar, .threads = 1});
    check_keys(engine, group, layout.scheme, 1, {layout, bytes.first(layout.record_size())});
    return true;
  } catch (const Error&) {
    return false;
  }
}

/// `ternary keygen` writes one line of hex, which only its owner may read.
bool is_ternary_secret(const std::string& path, std::string_view text, Group group) {
  using std::filesystem::perms;
  const std::size_t digits = 2 * ternary::sizes(group).secret_key;
  std::error_code error;
  return text.size() == digits + 1 && text.find_first_not_of("0123456789abcdef") == digits &&
         std::filesystem::status(path, error).permissions() ==
             (perms::owner_read | perms::owner_write);
}

}  // namespace

bool holds_secret_keys(const std::string& path) {
  SecretBytes start(512);
  std::ifstream file;
  file.rdbuf()->pubsetbuf(nullptr, 0);  // A buffer would keep a copy.
  file.open(path, std::ios::binary);
  file.read(reinterpret_cast<char*>(start.data()), std::ssize(start));
  start.resize(static_cast<std::size_t>(file.gcount()));
  const std::string_view text(reinterpret_cast<const char*>(start.data()), start.size());
  if (text.starts_with(R"({"items":)") && text.find(R"([{"secret":)") <= 10) return true;

  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  return std::ranges::any_of(groups(), [&](const GroupInfo& group) {
    if (group.built && group.is_broken) return is_ternary_secret(path, text, group.group);
    return group.built && std::ranges::any_of(group.key_schemes, [&](Scheme scheme) {
             const KeyLayout layout = key_layout(group.group, scheme);
             return starts_with_pair_line(text, layout) ||
                    (size % layout.record_size() == 0 &&
                     starts_with_pair_record(start, group.group, layout));
           });
  });
}

}  // namespace pointmill::cli
