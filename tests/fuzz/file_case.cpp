#include "tests/fuzz/file_case.hpp"

#include <algorithm>
#include <cstring>

#include "tests/fuzz/harness.hpp"

namespace pointmill::test {

std::optional<Group> FileCase::chosen_group() const {
  return group == 0 ? std::nullopt : std::optional(pick(groups(), group - 1).group);
}

FileFormat FileCase::chosen_format() const {
  return parse_file_format(pick(file_format_names(), format));
}

Range FileCase::range() const {
  return {range_begin, has(open_ended) ? std::nullopt : std::optional<std::uint64_t>(range_end)};
}

std::size_t FileCase::small_block(const Data& content) const {
  return 1 + (block_size % 16) + (content.size() / 1024);
}

void with_case(ByteView input, const std::function<void(const FileCase&, const Data&)>& check) {
  FileCase choice;
  if (input.size() < sizeof choice) return;
  std::memcpy(&choice, input.data(), sizeof choice);
  Data content(reinterpret_cast<const char*>(input.data()) + sizeof choice,
               input.size() - sizeof choice);
  if (choice.stretch == FileCase::stretched && choice.place < content.size()) {
    const Data unit = content.substr(choice.place, choice.unit);
    Data more;
    for (unsigned i = 1; i < choice.times && more.size() < 2 * long_pipe; ++i) more += unit;
    content.insert(choice.place, more);
  }
  check(choice, content);
}

std::optional<std::string> cause_of_refusal(const Data& content, Via via,
                                            const std::function<void(const std::string&)>& read) {
  std::optional<std::string> cause;
  with_input(content, via, [&](const std::string& path) {
    try {
      read(path);
    } catch (const Error& error) {
      const std::string name = (path == "-" ? "standard input" : path) + ": ";
      const std::string message = error.what();
      const bool named = message.starts_with(name);
      require(error.kind() == ErrorKind::usage || (error.kind() == ErrorKind::input && named),
              "a refusal is a usage error, or an input error that names the file");
      require(std::ranges::all_of(message.substr(named ? name.size() : 0),
                                  [](char each) { return each >= ' ' && each <= '~'; }),
              "a file cannot put control characters on the terminal");
      cause = message.substr(named ? name.size() : 0);
    }
  });
  return cause;
}

std::optional<Data> within(const Data& records, std::size_t record_size, const Range& range) {
  const std::uint64_t count = records.size() / record_size;
  const std::uint64_t end = range.end.value_or(count);
  if (range.begin > end || end > count) return std::nullopt;
  return records.substr(range.begin * record_size, (end - range.begin) * record_size);
}

}  // namespace pointmill::test
