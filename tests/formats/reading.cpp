#include "tests/formats/reading.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <stdexcept>
#include <thread>

#include "tests/support/support.hpp"

namespace pointmill::test {
namespace {

void ensure(bool condition, const char* what) {
  if (!condition) throw std::logic_error(what);
}

/// Stands in for standard input while it lives.
class PipedInput {
 public:
  explicit PipedInput(std::string_view data) : saved_(dup(STDIN_FILENO)) {
    std::signal(SIGPIPE, SIG_IGN);
    std::array<int, 2> ends{};
    ensure(pipe(ends.data()) == 0 && dup2(ends[0], STDIN_FILENO) >= 0, "no pipe");
    close(ends[0]);
    writer_ = std::thread([data, end = ends[1]]() mutable {
      constexpr std::size_t odd_piece = 4099;
      while (!data.empty()) {
        const ssize_t written = write(end, data.data(), std::min(data.size(), odd_piece));
        if (written < 0) break;
        data.remove_prefix(static_cast<std::size_t>(written));
      }
      close(end);
    });
  }
  PipedInput(const PipedInput&) = delete;
  PipedInput& operator=(const PipedInput&) = delete;
  ~PipedInput() {
    dup2(saved_, STDIN_FILENO);
    close(saved_);
    writer_.join();
  }

 private:
  int saved_;
  std::thread writer_;
};

}  // namespace

void with_input(const Data& data, Via via, const std::function<void(const std::string&)>& use) {
  if (via == Via::file) {
    static const ScratchFolder folder;
    std::filesystem::remove(folder.path("sample"));  // Overwriting would make ext4 flush it.
    use(folder.write("sample", data));
  } else {
    const PipedInput input(data);
    use("-");
  }
}

Sections read_all(PointFile& file, std::size_t block_size) {
  Sections sections;
  std::size_t previous_count = 0;
  while (const auto block = file.next(block_size)) {
    const auto& [section, first_index, format, records] = *block;
    if (sections.empty() || sections.back().name != section.name) {
      sections.push_back(
          {section.name, section.group, section.infinity_allowed, format, "", first_index});
    } else {
      ensure(previous_count == block_size && records.count > 0, "a short block came too early");
    }
    SectionRead& read = sections.back();
    ensure(format == read.format && format == resolve(section.group, format), "wrong format");
    ensure(first_index == read.first_index + (read.bytes.size() / format.stride), "wrong index");
    ensure(records.count <= block_size && records.bytes.size() == records.count * format.stride,
           "wrong size");
    ensure(records.lines.empty() || records.lines.size() == records.count, "wrong lines");
    read.bytes.append(records.bytes.begin(), records.bytes.end());
    read.lines.insert(read.lines.end(), records.lines.begin(), records.lines.end());
    previous_count = records.count;
  }
  ensure(!file.next(block_size), "the source went on after its end");
  ensure(!sections.empty() && file.group() == sections.front().group, "wrong first group");
  return sections;
}

Sections read_points(const Data& data, Via via, const PointFileOptions& options) {
  Sections sections;
  with_input(data, via,
             [&](const std::string& path) { sections = read_all(*open_points(path, options)); });
  return sections;
}

Scalars read_all(const ScalarSource& source, std::size_t block_size) {
  Bytes bytes(source.size() * scalar_size);
  for (std::size_t end = source.size(); end > 0;) {
    const std::size_t count = std::min(end, block_size);
    end -= count;
    source.read(end, std::span(bytes).subspan(end * scalar_size, count * scalar_size));
  }
  return {{bytes.begin(), bytes.end()}, source.encoding()};
}

Scalars held_scalars(const std::string& path, const ScalarFileOptions& options) {
  const ScalarFile file = read_scalars(path, options);
  return {{file.bytes.begin(), file.bytes.end()}, file.format.encoding};
}

Messages read_all(MessageSource& source, std::size_t block_size) {
  Messages messages;
  while (const auto block = source.next(block_size)) {
    const auto& [bytes, ends] = *block;
    ensure(!ends.empty() && ends.size() <= block_size && std::ranges::is_sorted(ends) &&
               ends.back() == bytes.size(),
           "wrong ends");
    std::uint64_t start = 0;
    for (const std::uint64_t end : ends) {
      messages.emplace_back(bytes.data() + start, bytes.data() + end);
      start = end;
    }
  }
  return messages;
}

std::string outline(const Sections& sections) {
  std::string text;
  for (const SectionRead& section : sections) {
    text += (text.empty() ? "" : " ") + section.name + ":" +
            std::to_string(section.bytes.size() / section.format.stride) +
            (section.infinity_allowed ? "" : "!");
  }
  return text;
}

std::string error_of(const std::function<void()>& action, ErrorKind kind) {
  try {
    action();
  } catch (const Error& error) {
    return error.kind() == kind ? error.what() : "(another kind of error)";
  }
  return "(no error)";
}

std::string refusal(const Data& data, Via via, const PointFileOptions& options, ErrorKind kind) {
  return error_of([&] { read_points(data, via, options); }, kind);
}

std::string refusal_at_open(const Data& data, const PointFileOptions& options) {
  return error_of([&] {
    with_input(data, Via::file, [&](const std::string& path) { open_points(path, options); });
  });
}

Data vector_data(std::string_view name) {
  const Bytes bytes = read_file(vector_path(name));
  return {bytes.begin(), bytes.end()};
}

}  // namespace pointmill::test
