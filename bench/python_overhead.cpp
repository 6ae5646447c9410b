// The C++ side of python_overhead.py: the same calls with no binding between.
#include <ctime>
#include <string_view>
#include <vector>

#include "pointmill/pointmill.hpp"

/// Processor seconds of one call on `count` uncompressed points, or on as many 32-byte messages.
extern "C" double native_seconds(const char* operation, const std::uint8_t* points,
                                 const std::uint8_t* scalars, std::size_t count) {
  using namespace pointmill;
  constexpr Group group = Group::bls12_381_g1;
  constexpr PointFormat format{.form = Form::uncompressed};
  static Engine engine({.backend = Backend::cpu, .threads = 1});
  const ByteView point_bytes(points, count * point_size(group, format));
  std::vector<std::string_view> messages;
  messages.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    messages.emplace_back(reinterpret_cast<const char*>(scalars) + (i * scalar_size), scalar_size);
  }

  const std::string_view name = operation;
  const std::clock_t start = std::clock();
  if (name == "validate") {
    engine.validate(group, point_bytes, {.format = format});
  } else if (name == "msm") {
    engine.msm(group, point_bytes, {scalars, count * scalar_size},
               {.format = format, .membership = Membership::vouched_unchecked});
  } else if (name == "convert") {
    engine.convert(group, point_bytes,
                   {.format = format, .membership = Membership::vouched_unchecked});
  } else {
    engine.hash(group, messages, {.dst = "BENCH"});
  }
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}
