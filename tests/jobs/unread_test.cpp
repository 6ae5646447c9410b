// Blocks that workers read for themselves.
#include <filesystem>
#include <mutex>
#include <thread>

#include "tests/jobs/fixtures.hpp"

namespace pointmill::test {
namespace {

/// Notes which threads read a file's records, and how many bytes.
struct WatchedReads final : PointSource {
  explicit WatchedReads(const std::string& path, const PointFileOptions& options)
      : file(open_points(path, options)) {}

  std::optional<PointBlock> next(std::size_t max_count) override { return file->next(max_count); }
  std::optional<PointBlock> next_unread(std::size_t max_count) override {
    std::optional<PointBlock> block = file->next_unread(max_count);
    if (!block) return block;
    block->records.read = [this, read = block->records.read](std::size_t offset,
                                                             std::span<std::uint8_t> out) {
      const std::scoped_lock lock(mutex);
      before_reading();
      threads.insert(std::this_thread::get_id());
      bytes += out.size();
      read(offset, out);
    };
    return block;
  }
  [[nodiscard]] std::optional<std::uint64_t> size_hint() const override {
    return file->size_hint();
  }

  std::unique_ptr<PointFile> file;
  std::function<void()> before_reading = [] {};
  std::mutex mutex;
  std::set<std::thread::id> threads;
  std::size_t bytes = 0;
};

TEST_CASE("workers read their own ranges of a file, each byte once", "[backends]") {
  on_each_backend(g1, [](Engine& engine) {
    const std::size_t count = sized(12'000, 40);
    const Plain plain(g1);
    Bytes points = repeated(plain.good(count / 4), 4);
    const std::vector<std::uint64_t> bad{5, count / 2, count - 2};
    for (const std::uint64_t index : bad) points[(index * plain.size()) + 70] ^= 1;
    const ScratchFolder folder;
    WatchedReads source(folder.write("points", points), {.range = Range{3, count - 1}});

    const Report report = refusal_of([&] {
      engine.convert(source, [](ByteView, std::size_t) {},
                     {.membership = Membership::vouched_unchecked});
    });
    CHECK(indices_of(report) == bad);
    CHECK(source.bytes == (count - 4) * plain.size());
    if (!on_cuda()) CHECK_FALSE(source.threads.contains(std::this_thread::get_id()));
  });
}

TEST_CASE("a file that shrinks before a worker reads it is an input error", "[backends]") {
  on_each_backend(g1, [](Engine& engine) {
    const ScratchFolder folder;
    const std::string path = folder.write("points", Plain(g1).good(8));
    WatchedReads source(path, {});
    source.before_reading = [&] { std::filesystem::resize_file(path, 100); };
    check_fails(ErrorKind::input, {path, "shrank"}, [&] { engine.validate(source); });
  });
}

}  // namespace
}  // namespace pointmill::test
