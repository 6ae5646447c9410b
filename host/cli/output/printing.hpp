// Writing to the standard streams, and to other files. A failure is a system error that names the
// file and the cause.
#pragma once

#include <exception>
#include <string_view>

namespace pointmill::cli {

/// The reader of our output has gone, so there is nobody to tell.
class ClosedPipe : public std::exception {};

/// Throws for `errno`.
[[noreturn]] void cannot_write(std::string_view name);

/// `name` is for messages.
void write_to(int descriptor, std::string_view name, std::string_view bytes);

/// To standard output.
void print(std::string_view text);

/// To standard error, where a failure is ignored.
void print_aside(std::string_view text) noexcept;

/// "pointmill: MESSAGE" on standard error, made `printable`.
void tell(std::string_view message);

}  // namespace pointmill::cli
