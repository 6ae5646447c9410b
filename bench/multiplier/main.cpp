// Measures how fast one core's multipliers run with nothing else to do, and how near to that the
// chains of BLS12-381's field come. Prints a line of JSON for each multiplier.
#include <algorithm>
#include <array>
#include <cstdio>
#include <limits>
#include <vector>

#include "bench/multiplier/multiplier.hpp"
#include "host/cli/bench/timing.hpp"
#include "kernels/common/cpu_features.hpp"

namespace pointmill::bench {
namespace {

constexpr unsigned rounds = 500;

/// The loops take turns, so that all meet the same clock rates. Each is shorter than a time slice.
std::array<double, 4> least_nanoseconds(const std::array<void (*)(), 4>& loops) {
  std::array<double, 4> least{};
  least.fill(std::numeric_limits<double>::infinity());
  for (unsigned round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < loops.size(); ++i) {
      least[i] = std::min(least[i], cli::nanoseconds_for(loops[i]));
    }
  }
  return least;
}

/// Returns whether the chains' results were right.
bool report(const Multiplier& multiplier) {
  const auto& [multiplication, squaring, exponentiation, are_right] = multiplier.chains;
  const auto times = least_nanoseconds(
      {multiplier.run_bare, multiplication.run, squaring.run, exponentiation.run});
  const double instruction = times[0] / bare_instructions;
  const auto [product, square, reduction] = multiplier.counts;
  std::printf(R"({"name": "%s", "backend": "%s", "instruction_ns": %g, )"
              R"("product_ns": %g, "square_ns": %g, "reduction_ns": %g, "chains": {)",
              multiplier.name, multiplier.backend, instruction, product * instruction,
              square * instruction, reduction * instruction);
  const auto print = [](const char* name, const Chain& chain, double time, const char* end) {
    std::printf(R"("%s": {"multiplications": %u, "squarings": %u, "ns": %g}%s)", name,
                chain.multiplications, chain.squarings, time, end);
  };
  print("multiplication", multiplication, times[1], ", ");
  print("squaring", squaring, times[2], ", ");
  print("exponentiation", exponentiation, times[3], "}}\n");
  return are_right();
}

}  // namespace
}  // namespace pointmill::bench

int main() {
  using namespace pointmill;
  std::vector<bench::Multiplier> present;
  if (kernels::cpu_features.ifma) present.push_back(bench::ifma_multiplier());
  if (kernels::cpu_features.adx) present.push_back(bench::mulx_multiplier());
  if (std::ranges::all_of(present, bench::report)) return 0;
  std::fputs("multiplier_limits: a chain gave a wrong result\n", stderr);
  return 1;
}
