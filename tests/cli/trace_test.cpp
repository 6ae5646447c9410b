// --trace writes a timeline that a viewer can draw.
#include <algorithm>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "tests/cli/shell.hpp"

namespace pointmill::test {
namespace {

struct Slice {
  long long start;
  long long end;
  std::string activity;
};

struct Timeline {
  std::map<int, std::string> processes;
  std::map<int, std::string> threads;
  std::map<int, std::vector<Slice>> tracks;
  std::map<std::string, std::uint64_t> items;  ///< By activity.
  std::set<std::string> activities;
};

Timeline parse(const json& trace) {
  Timeline timeline;
  for (const json& event : trace.at("traceEvents")) {
    if (event.at("ph") == "M") {
      const bool of_process = event.at("name") == "process_name";
      auto& names = of_process ? timeline.processes : timeline.threads;
      REQUIRE(
          names.emplace(event.at(of_process ? "pid" : "tid"), event.at("args").at("name")).second);
      continue;
    }
    REQUIRE((event.at("ph") == "X" && timeline.processes.contains(event.at("pid")) &&
             timeline.threads.contains(event.at("tid"))));
    const auto nanoseconds = [&](const char* key) {
      return std::llround(1000 * event.at(key).get<double>());
    };
    const std::string activity = event.at("cat");
    timeline.tracks[event.at("tid")].push_back(
        {nanoseconds("ts"), nanoseconds("ts") + nanoseconds("dur"), activity});
    timeline.items[activity] += event.at("args").value("items", 0U);
    timeline.activities.insert(activity);
  }
  return timeline;
}

/// Whether any two slices that overlap lie one within the other.
bool nest(std::vector<Slice> slices) {
  std::ranges::sort(slices, {}, [](const Slice& each) { return std::pair(each.start, -each.end); });
  std::vector<long long> open_until;
  for (const Slice& slice : slices) {
    while (!open_until.empty() && open_until.back() <= slice.start) open_until.pop_back();
    if (!open_until.empty() && slice.end > open_until.back()) return false;
    open_until.push_back(slice.end);
  }
  return true;
}

}  // namespace

TEST_CASE("a trace has every activity, on named tracks whose slices nest", "[backends]") {
  const Shell shell(GENERATE(from_range(backends())));
  const std::uint64_t count = on_cuda() ? 20 : 5000;
  const std::string command =
      "pointmill generators --dst D --threads 2 --count " + std::to_string(count);
  CHECK(shell.output(command + " --trace trace") == shell.output(command));
  const Timeline timeline = parse(shell.object("cat trace"));

  std::set<std::string> expected{"read", "chunk", "kernel", "merge"};
  if (on_cuda()) expected.insert("copy");
  CHECK(timeline.activities == expected);
  CHECK(timeline.items.at("chunk") == count);
  CHECK(timeline.processes.rbegin()->second == (on_cuda() ? "CUDA device 0" : "host"));
  for (const auto& [track, slices] : timeline.tracks) {
    CAPTURE(timeline.threads.at(track));
    CHECK(nest(slices));
    if (std::ranges::count(slices, "read", &Slice::activity) > 0) {
      CHECK(timeline.threads.at(track) == "caller");
    }
  }
}

TEST_CASE("a trace is an output like any other") {
  const Shell shell;
  shell.output("pointmill generate --count 50 --bad 1 -o p 2>/dev/null; echo precious >kept");
  shell.fails("pointmill validate missing --trace kept", 2, {"missing"});
  shell.fails("pointmill validate p --trace /dev/full", 3, {"/dev/full", "No space"});
  shell.fails("pointmill generate --count 5 -o kept --trace /dev/full", 3, {"/dev/full"});
  for (const std::string other : {"p", "./kept", "-"}) {
    shell.fails("pointmill convert p -o kept --trace " + other, 2,
                {"--trace needs a file of its own"});
  }
  CHECK(shell.files() == Lines{"kept", "p"});
  CHECK(shell.output("cat kept") == "precious\n");

  // Invalid points are a result.
  CHECK(shell.run("pointmill validate p --trace kept").code == 1);
  CHECK(parse(shell.object("cat kept")).activities.contains("chunk"));
  CHECK(parse(shell.object("pointmill info --trace kept >/dev/null; cat kept")).tracks.empty());
}

}  // namespace pointmill::test
