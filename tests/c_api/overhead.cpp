// What the C API adds to a call on 2^16 points: processor time on one thread, the least of several
// alternating runs. A call on no points shows the fixed cost, which the large ones lose in noise.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <functional>
#include <pointmill/pointmill.hpp>
#include <stdexcept>

#include "pointmill/pointmill.h"

namespace {

using namespace pointmill;
using Call = std::function<void()>;

double microseconds(const Call& call, int repeats) {
  const std::clock_t start = std::clock();
  for (int i = 0; i < repeats; ++i) call();
  return 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / repeats;
}

void compare(const char* name, int repeats, const Call& in_cpp, const Call& in_c) {
  double cpp = INFINITY;
  double c = INFINITY;
  for (int run = 0; run < 7; ++run) {
    cpp = std::min(cpp, microseconds(in_cpp, repeats));
    c = std::min(c, microseconds(in_c, repeats));
  }
  std::printf("%-16s C++ %11.2f us   C %11.2f us   %+.1f%%\n", name, cpp, c, 100 * (c - cpp) / cpp);
}

void check(pointmill_status status) {
  if (status != POINTMILL_OK) throw std::runtime_error(pointmill_status_name(status));
}

}  // namespace

int main() try {
  constexpr std::size_t count = 1 << 16;
  constexpr Group group = Group::bls12_381_g1;
  const char* const name = "bls12-381-g1";
  const PointFormat format{Encoding::montgomery};
  const pointmill_options options{.size = sizeof options,
                                  .input = {.encoding = POINTMILL_ENCODING_MONTGOMERY},
                                  .vouched_unchecked = 1};
  const pointmill_engine_options one_thread{
      .size = sizeof one_thread, .backend = POINTMILL_BACKEND_CPU, .threads = 1};

  Engine engine({.backend = Backend::cpu, .threads = 1});
  pointmill_engine* handle = nullptr;
  check(pointmill_engine_new(&one_thread, &handle, nullptr));
  const Bytes points = engine.generate(group, count, {.output = format});
  const Bytes scalars = generate_scalars(group, count);

  const auto compare_validation = [&](const char* title, ByteView some, int repeats) {
    compare(
        title, repeats, [&] { engine.validate(group, some, {.format = format}); },
        [&] {
          pointmill_report* report = nullptr;
          check(pointmill_validate(handle, name, some.data(), some.size(), &options, &report,
                                   nullptr));
          pointmill_report_free(report);
        });
  };
  compare_validation("validate nothing", {}, 1000);
  compare_validation("validate 2^16", points, 1);
  compare(
      "msm 2^16", 1,
      [&] {
        engine.msm(group, points, scalars,
                   {.format = format, .membership = Membership::vouched_unchecked});
      },
      [&] {
        pointmill_buffer* sum = nullptr;
        check(pointmill_msm(handle, name, points.data(), points.size(), scalars.data(),
                            scalars.size(), &options, &sum, nullptr));
        pointmill_buffer_free(sum);
      });
  pointmill_engine_free(handle);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "c_api_overhead: %s\n", error.what());
  return 1;
}
