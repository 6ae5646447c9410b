// Writing to file descriptors. A failure is a system error that names the file and the cause.
#pragma once

#include <exception>
#include <string>
#include <string_view>

namespace pointmill::cli {

/// The reader of our output has gone, so there is nobody to tell.
class ClosedPipe : public std::exception {};

/// Owns an open file.
class Descriptor {
 public:
  /// Takes what `open` or `dup` just returned, and throws if that failed. `name` is for messages.
  Descriptor(int number, std::string_view name);
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] const std::string& name() const { return name_; }

  void write(std::string_view bytes) const;
  /// Throws `ClosedPipe` if a write would.
  void require_reader() const;
  /// Some file systems report a full disk only now.
  void close();

 private:
  int number_;
  std::string name_;
};

/// Throws for `errno`.
[[noreturn]] void cannot_write(std::string_view name);

/// To standard output.
void print(std::string_view text);

/// To standard error, where a failure is ignored.
void print_aside(std::string_view text) noexcept;

/// "pointmill: MESSAGE" on standard error, made `printable`.
void tell(std::string_view message);

}  // namespace pointmill::cli
