// Uses what could break between a library and its caller: exceptions, futures and both APIs.
#include <pointmill/pointmill.h>

#include <algorithm>
#include <cstdio>
#include <pointmill/pointmill.hpp>

using namespace pointmill;

int main() try {
  const Group group = std::ranges::find(groups(), true, &GroupInfo::built)->group;
  Engine engine;
  const Bytes points = engine.generate(group, 20, {.bad = 2});
  const Report report = JobQueue(engine).validate(group, points).get();
  try {
    engine.convert(group, points, {});
  } catch (const InvalidPoints& error) {
    const bool agree = report.invalid_count == 2 && error.report().invalid == report.invalid;
    return agree && version() == pointmill_version() ? 0 : 1;
  }
  std::fputs("consumer: bad points were converted\n", stderr);
  return 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "consumer: %s\n", error.what());
  return 1;
}
