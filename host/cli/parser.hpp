// Commands and their options, as callbacks on text. Only parser.cpp sees CLI11.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace pointmill::cli {

class Parser {
 public:
  /// Takes a value exactly as it was typed. An `Error` that it throws gains the option's name.
  using Setter = std::function<void(const std::string&)>;

  enum class Need : std::uint8_t { optional, required };

  Parser(const std::string& description, const std::string& footer);
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  ~Parser();

  /// Starts a command, to which the calls below then add. `chosen` is called if it is the one.
  void command(const std::string& name, const std::string& description, const std::string& examples,
               std::function<void()> chosen);
  /// The heading in the help for the options that follow.
  void heading(const std::string& text);
  /// `names` is "-o,--output", or has no dash for a positional argument. Of repeats, the last wins.
  /// It takes the place of an option of that name that the command already has.
  void value(const std::string& names, const std::string& placeholder, const std::string& help,
             Setter set, Need need = Need::optional);
  void flag(const std::string& names, const std::string& help, std::function<void()> set);

  /// Options may stand before the command. Prints the help or the version if asked, and then
  /// chooses no command. Throws a usage error.
  void parse(const std::vector<std::string>& arguments);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pointmill::cli
