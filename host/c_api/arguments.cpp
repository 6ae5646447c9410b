#include "host/c_api/arguments.hpp"

#include <algorithm>
#include <cstring>

#include "pointmill/error.hpp"

namespace pointmill::c_api {
namespace {

/// No struct of options will grow past this, so a larger size is one that was never set.
constexpr std::size_t max_options_size = 4096;

[[noreturn]] void refuse(std::string_view what, const std::string& problem) {
  throw Error(ErrorKind::usage, std::string(what) + problem);
}

}  // namespace

void require_pointer(const void* pointer, std::string_view what) {
  if (pointer == nullptr) refuse(what, " is NULL");
}

void require_array(const void* data, std::size_t count, std::size_t item_size,
                   std::string_view what) {
  if (data == nullptr && count != 0) {
    refuse(what, " is NULL, but its length is " + std::to_string(count));
  }
  if (count > PTRDIFF_MAX / item_size) {
    refuse(what, " has a length of " + std::to_string(count) + ", which no array can have");
  }
}

ByteView bytes_of(const void* data, std::size_t size, std::string_view what) {
  return array_of(static_cast<const std::uint8_t*>(data), size, what);
}

std::string_view text_of(const void* data, std::size_t size, std::string_view what) {
  require_array(data, size, 1, what);
  return size == 0 ? "" : std::string_view(static_cast<const char*>(data), size);
}

std::string path_of(const char* path) {
  require_pointer(path, "path");
  return path;
}

Group group_named(const char* name) {
  require_pointer(name, "group");
  return parse_group(name);
}

std::vector<std::string_view> messages_of(const pointmill_bytes* messages, std::size_t count) {
  const auto given = array_of(messages, count, "messages");
  std::vector<std::string_view> views;
  views.reserve(count);
  try {
    for (const auto& [data, size] : given) views.push_back(text_of(data, size, ""));
  } catch (const Error& error) {
    refuse("message " + std::to_string(views.size()), error.what());
  }
  return views;
}

std::chrono::nanoseconds duration_of(std::uint64_t nanoseconds) {
  constexpr std::chrono::nanoseconds century = std::chrono::years(100);
  return std::chrono::nanoseconds(std::min<std::uint64_t>(nanoseconds, century.count()));
}

void copy_options(const void* given, std::span<std::byte> known, std::string_view what) {
  std::size_t size = 0;
  std::memcpy(&size, given, sizeof size);
  if (size == 0 || size % alignof(std::size_t) != 0 || size > max_options_size) {
    refuse(what, ".size is " + std::to_string(size) + "; set it to the struct's sizeof");
  }
  const std::span all(static_cast<const std::byte*>(given), size);
  const std::size_t shared = std::min(size, known.size());
  if (std::ranges::any_of(all.subspan(shared),
                          [](std::byte each) { return each != std::byte{}; })) {
    refuse(what, " sets a member that pointmill " + std::string(version()) + " does not have");
  }
  std::memcpy(known.data(), given, shared);
}

}  // namespace pointmill::c_api
