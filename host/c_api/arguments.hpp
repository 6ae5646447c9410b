// Checks on what a C caller passes. Each throws a usage error, in which `what` names the argument.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pointmill/pointmill.h"
#include "pointmill/types.hpp"

namespace pointmill::c_api {

void require_pointer(const void* pointer, std::string_view what);
void require_array(const void* data, std::size_t count, std::size_t item_size,
                   std::string_view what);

template <class T>
T& required(T* pointer, std::string_view what) {
  require_pointer(static_cast<const void*>(pointer), what);
  return *pointer;
}

template <class T>
std::span<const T> array_of(const T* data, std::size_t count, std::string_view what) {
  require_array(data, count, sizeof(T), what);
  return {data, count};
}

ByteView bytes_of(const void* data, std::size_t size, std::string_view what);
std::string_view text_of(const void* data, std::size_t size, std::string_view what);
std::string path_of(const char* path);
Group group_named(const char* name);
std::vector<std::string_view> messages_of(const pointmill_bytes* messages, std::size_t count);

/// At most a century, so that a clock can add it without overflow.
std::chrono::nanoseconds duration_of(std::uint64_t nanoseconds);

/// Fills `known`, all zeros so far, from a caller's struct of options that starts with its size.
void copy_options(const void* given, std::span<std::byte> known, std::string_view what);

/// The caller's options as this release declares them. Members that the caller lacks are 0.
template <class Options>
Options options_of(const Options* given, std::string_view what) {
  Options known{};
  if (given != nullptr) copy_options(given, std::as_writable_bytes(std::span(&known, 1)), what);
  return known;
}

}  // namespace pointmill::c_api
