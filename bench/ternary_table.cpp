// Table 1 of Barreto and Kim, "Fast hashing onto pairing-friendly elliptic curves over ternary
// fields", on this machine: Map2Group against Map3Group. papers.md explains the columns.
//
// usage: ternary_table [--quick]    Times are the least of several runs, in one thread's CPU time.
#include <cstdio>
#include <ctime>
#include <functional>
#include <random>

#include "kernels/api/worker.hpp"
#include "kernels/small_characteristic/ternary/cubic.hpp"
#include "kernels/small_characteristic/ternary/radix.hpp"

namespace pointmill::kernels::inline PM_TARGET::ternary {
namespace {

struct Effort {
  size_t items;
  unsigned runs;
};

struct PaperRow {
  Group group;
  unsigned m;
  double map2group;  ///< Microseconds on a 2 GHz Athlon.
  double map3group;
};

constexpr PaperRow paper[] = {{Group::ternary_79, 79, 755, 9.3},
                              {Group::ternary_97, 97, 1383, 13.5},
                              {Group::ternary_163, 163, 6425, 41.0}};

void expect(bool right, const std::string& what) {
  if (!right) throw std::runtime_error("wrong result: " + what);
}

double microseconds_each(const Effort& effort, const std::function<void()>& run) {
  const auto now = [] {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (1e6 * static_cast<double>(time.tv_sec)) + (1e-3 * static_cast<double>(time.tv_nsec));
  };
  double least = std::numeric_limits<double>::infinity();
  for (unsigned i = 0; i < effort.runs; ++i) {
    const double start = now();
    run();
    least = std::min(least, now() - start);
  }
  return least / static_cast<double>(effort.items);
}

/// The square root as the paper takes it: a^((3^m + 1) / 4) by binary windows, which makes no use
/// of cubing.
template <class F>
F root_by_windows(const F& a) {
  static const auto exponent = [] {
    Natural number;
    number.multiply_add(1, 1);
    for (unsigned i = 1; i <= F::Curve::m; ++i) number.multiply_add(3, i == F::Curve::m ? 1 : 0);
    number.divide<4>();
    std::vector<u32> windows;
    while (!number.is_zero()) windows.insert(windows.begin(), number.divide<16>());
    return windows;
  }();
  F powers[16] = {F::constant(1), a};
  for (unsigned i = 2; i < 16; ++i) powers[i] = powers[i - 1] * a;
  F power = powers[exponent.front()];
  for (const u32 window : std::span(exponent).subspan(1)) {
    power = square(square(square(square(power))));
    if (window != 0) power = power * powers[window];
  }
  return power;
}

template <class Curve>
void print_solves(const PaperRow& row, Effort effort) {
  using F = Element<Curve>;
  using Function = std::function<F(const F&)>;
  effort.items /= 8;
  const u64* const solver = ternary_matrix(Curve::group, TernaryMatrix::solver).data();
  const u64* const to_normal = ternary_matrix(Curve::group, TernaryMatrix::to_normal).data();
  const u64* const from_normal = ternary_matrix(Curve::group, TernaryMatrix::from_normal).data();
  std::mt19937 random(Curve::m);

  // Times `solve` on values that `equation` gave, and puts its answers back into that.
  const auto time = [&](const Function& equation, const Function& solve) {
    std::vector<F> values(effort.items);
    for (F& value : values) {
      u8 bytes[Curve::hash_size];
      for (u8& byte : bytes) byte = static_cast<u8>(random());
      Natural number(bytes, sizeof bytes);
      value = equation(take_element<Curve>(number));
    }
    std::vector<F> roots(values.size());
    const double each =
        microseconds_each(effort, [&] { std::ranges::transform(values, roots.begin(), solve); });
    for (size_t i = 0; i < values.size(); ++i) {
      expect(all(is_zero(equation(roots[i]) - values[i])), "a root");
    }
    return each;
  };
  const Function cubic = [](const F& x) { return cube(x) - x; };
  const double windows = time(square<F>, root_by_windows<F>);
  const double chain = time(square<F>, root_candidate<F>);
  const double polynomial = time(cubic, [&](const F& u) { return solve_cubic(u, F{}, solver); });
  const double normal = time(cubic, [&](const F& u) {
    return solve_cubic_by_normal_basis(u, F{}, to_normal, from_normal);
  });
  const double coordinates =
      time([&](const F& x) { return transform(to_normal, cubic(transform(from_normal, x))); },
           solve_cubic_on_normal_coordinates<F>);
  std::printf("| %u | %.1f | %.2f | %.3f | %.3f | %.3f | %.0f | %.0f | %.0f |\n", row.m, windows,
              chain, polynomial, normal, coordinates, windows / polynomial, chain / polynomial,
              row.map2group / row.map3group);
}

/// From 32-byte messages to resident points, which must be in the subgroup and agree between the
/// back ends.
void print_hashes(const PaperRow& row, const Effort& effort) {
  MessageBlock messages;
  std::mt19937 random(row.m);
  while (messages.ends.size() < effort.items) {
    for (int i = 0; i < 32; ++i) messages.bytes.push_back(static_cast<u8>(random()));
    messages.ends.push_back(messages.bytes.size());
  }
  const PointFormat format = resolve(row.group, {Encoding::native});
  Bytes expected[2];
  for (const TargetId target : {TargetId::scalar, TargetId::ifma}) {
    if (target == TargetId::ifma && !info(TargetId::ifma).available()) continue;
    const std::unique_ptr<Worker> worker = make_worker(target);
    PointSteps& steps = worker->point_steps(row.group);
    const auto time = [&](Map map, Bytes& first_records) {
      Points points;
      const double each = microseconds_each(effort, [&] {
        points = worker->hash_steps(row.group).hash(messages, "POINTMILL-V01-BENCH", map,
                                                    Construction::random_oracle);
      });
      const Bytes records = steps.write(points, format);
      if (target == TargetId::scalar) first_records = records;
      expect(records == first_records, "the back ends differ");
      expect(steps.read(records, format, points) == std::vector(effort.items, ReadStatus::finite) &&
                 steps.exact_test(points).empty(),
             "a hash is not in the subgroup");
      return each;
    };
    const double by_root = time(Map::map2group, expected[0]);
    const double by_cubic = time(Map::map3group, expected[1]);
    std::printf("| %u | %s | %.2f | %.2f | %.1f | %.0f | %.1f | %.0f |\n", row.m,
                target == TargetId::ifma ? "cpu (AVX-512)" : "scalar", by_root, by_cubic,
                by_root / by_cubic, row.map2group, row.map3group, row.map2group / row.map3group);
  }
}

void print_tables(const Effort& effort) {
  std::puts(
      "The solve alone, scalar back end, in microseconds:\n\n"
      "| m | root, windows | root, cubings | cubic, polynomial basis | cubic, normal basis "
      "| the same without conversions | windows / polynomial | cubings / polynomial "
      "| paper's ratio (whole hash) |\n|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
  for (const PaperRow& row : paper) {
    with_curve(row.group, [&]<class Curve>(Curve) { print_solves<Curve>(row, effort); });
  }
  std::puts(
      "\nThe whole hash, one thread, in microseconds:\n\n"
      "| m | back end | Map2Group | Map3Group | ratio | paper's Map2Group | paper's Map3Group "
      "| paper's ratio |\n|--:|---|--:|--:|--:|--:|--:|--:|");
  for (const PaperRow& row : paper) {
    if (info(row.group).built) print_hashes(row, effort);
  }
}

}  // namespace
}  // namespace pointmill::kernels::inline PM_TARGET::ternary

int main(int argc, char** argv) {
  const bool quick = argc == 2 && std::string_view(argv[1]) == "--quick";
  if (argc > 1 && !quick) {
    std::fputs("usage: ternary_table [--quick]\n", stderr);
    return 2;
  }
  try {
    pointmill::kernels::ternary::print_tables({quick ? 64U : 2048U, quick ? 1U : 7U});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "ternary_table: %s\n", error.what());
    return 1;
  }
}
