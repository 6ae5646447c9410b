// A point is the sum of one entry from each of a few small tables of random multiples of the
// generator. That takes a few additions where a multiplication would take hundreds. In a group
// that has no sums, a point is the hash of the seed and its index.
#include "host/jobs/generate/generate.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <string>

#include "host/jobs/arguments.hpp"
#include "host/jobs/generate/bad_points.hpp"
#include "host/jobs/transfer.hpp"
#include "pointmill/error.hpp"

namespace pointmill::jobs {
namespace {

using kernels::Indices;
using kernels::Points;
using kernels::PointSteps;

/// A seeded bijection of the integers below 2^bits, for 1 <= bits <= 64.
class Shuffle {
 public:
  Shuffle(unsigned bits, const kernels::Key& key)
      : mask_(~std::uint64_t{0} >> (64 - bits)), shift_((bits + 1) / 2) {
    std::array<std::uint8_t, sizeof words_> bytes{};
    kernels::fill_from_key(key, 0, bytes);
    words_ = std::bit_cast<decltype(words_)>(bytes);
  }

  std::uint64_t operator()(std::uint64_t value) const {
    for (std::size_t i = 0; i < words_.size(); i += 2) {
      value = ((value * (words_[i] | 1)) + words_[i + 1]) & mask_;
      value ^= value >> shift_;
    }
    return value;
  }

 private:
  std::uint64_t mask_;
  unsigned shift_;
  std::array<std::uint64_t, 8> words_{};
};

unsigned bits_to_index(std::uint64_t count) {
  return static_cast<unsigned>(std::bit_width(std::max<std::uint64_t>(count, 2) - 1));
}

std::vector<std::uint64_t> bad_positions(std::uint64_t count, const GenerateOptions& options) {
  const Shuffle shuffle(bits_to_index(count), seeded_key(options.seed, SeedUse::bad_positions));
  std::vector<std::uint64_t> positions(options.bad);
  for (std::uint64_t i = 0; i < options.bad; ++i) {
    // Following a cycle until it comes back below `count` is a bijection there too.
    positions[i] = shuffle(i);
    while (positions[i] >= count) positions[i] = shuffle(positions[i]);
  }
  std::ranges::sort(positions);
  return positions;
}

/// Which of the `count` points from `first` are among the ascending `positions`, counted from
/// there.
Indices indices_within(const std::vector<std::uint64_t>& positions, std::uint64_t first,
                       std::size_t count) {
  Indices indices;
  for (auto at = std::ranges::lower_bound(positions, first);
       at != positions.end() && *at - first < count; ++at) {
    indices.push_back(static_cast<std::uint32_t>(*at - first));
  }
  return indices;
}

Bytes hashed_records(kernels::Worker& worker, Group group, const GenerateOptions& options,
                     std::uint64_t first, std::size_t count, const Indices& bad) {
  MessageBlock messages;
  for (std::uint64_t index = first; index < first + count; ++index) {
    for (const std::uint64_t word : {options.seed, index}) {
      for (int shift = 56; shift >= 0; shift -= 8) {
        messages.bytes.push_back(static_cast<std::uint8_t>(word >> shift));
      }
    }
    messages.ends.push_back(messages.bytes.size());
  }
  const Points points =
      worker.hash_steps(group).hash(messages, "POINTMILL-V01-TEST-DATA",
                                    resolve_map(group, Map::standard), Construction::random_oracle);
  const PointFormat format = resolve_output(group, options.output);
  Bytes records = worker.point_steps(group).write(points, format);
  make_invalid(group, format, options.seed, first, bad, records);
  return records;
}

class Tables {
 public:
  Tables(scheduler::Device& host, Group group, std::uint64_t count, const GenerateOptions& options)
      : group_(group),
        format_(resolve_output(group, options.output)),
        tables_(bits_to_index(count) <= 3 ? 1 : std::max(2U, (bits_to_index(count) + 7) / 8)),
        table_bits_((bits_to_index(count) + tables_ - 1) / tables_),
        order_(tables_ * table_bits_, seeded_key(options.seed, SeedUse::point_order)) {
    host.with_worker([&](kernels::Worker& worker) {
      PointSteps& steps = worker.point_steps(group);
      Bytes integers(multiples() * scalar_size);
      kernels::fill_from_key(seeded_key(options.seed, SeedUse::multiples), 0, integers);
      const Points entries = steps.allocate(multiples() + 2);
      steps.copy(steps.multiply(steps.gather(steps.generator(), Indices(multiples())), integers),
                 entries.slice(0, multiples()));
      steps.erase(entries, Indices{infinity_entry(), outsider_entry()});
      if (options.bad != 0 && !steps.facts().cofactor_is_one) {
        steps.copy(point_outside_subgroup(steps, group), entries.slice(outsider_entry(), 1));
      }
      entries_ = steps.write(entries, transfer_format(group));
    });
  }

  [[nodiscard]] Bytes records(kernels::Worker& worker, std::uint64_t first, std::size_t count,
                              const Indices& bad) const {
    const std::size_t terms = tables_ + (bad.empty() ? 0 : 1);
    Indices indices(count * terms, infinity_entry());
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint64_t digits = order_(first + i);
      for (unsigned table = 0; table < tables_; ++table) {
        const auto digit = static_cast<std::uint32_t>(digits >> (table * table_bits_));
        indices[(i * terms) + table] = (table << table_bits_) + (digit % (1U << table_bits_));
      }
    }
    for (const std::uint32_t i : bad) indices[(i * terms) + tables_] = outsider_entry();

    PointSteps& steps = worker.point_steps(group_);
    const Points entries = read_transferred(steps, group_, entries_);
    Bytes records = steps.write(worker.sum_steps(group_).sum(entries, indices, terms), format_);
    if (steps.facts().cofactor_is_one) move_off_curve(steps, group_, format_, bad, records);
    return records;
  }

 private:
  [[nodiscard]] std::size_t multiples() const { return std::size_t{tables_} << table_bits_; }
  [[nodiscard]] std::uint32_t infinity_entry() const { return tables_ << table_bits_; }
  [[nodiscard]] std::uint32_t outsider_entry() const { return infinity_entry() + 1; }

  Group group_;
  PointFormat format_;
  unsigned tables_;
  unsigned table_bits_;
  Shuffle order_;
  Bytes entries_;  ///< Records, which any device can read: the tables, then two more.
};

}  // namespace

std::vector<std::uint64_t> generate(Context& context, Group group, std::uint64_t count,
                                    const Sink& sink, const GenerateOptions& options) {
  require_built(group);
  require_sink(sink);
  if (options.bad > count) {
    throw Error(ErrorKind::usage, "cannot make " + counted(options.bad, "bad point") + " among " +
                                      std::to_string(count));
  }
  const std::size_t record_size = resolve_output(group, options.output).stride;
  const bool has_sums = info(group).has_msm;
  const scheduler::ItemCost cost{
      .nanoseconds =
          (has_sums ? item_nanoseconds.generate : item_nanoseconds.hash) * relative_cost(group),
      .resident_bytes = 4 * transfer_format(group).stride,
      .output_bytes = record_size,
      .host_chunk = std::size_t{1} << 14,
      .cuda_chunk = std::size_t{1} << 20,
      .cuda_least_chunk = std::size_t{1} << 18};
  const scheduler::JobPlan job_plan = context.plan({count}, cost);

  std::vector<std::uint64_t> positions = bad_positions(count, options);
  std::optional<Tables> tables;
  if (has_sums) tables.emplace(context.scheduler->host(), group, count, options);
  run_ranges(context, job_plan, cost, count,
             [&](kernels::Worker& worker, std::uint64_t first, std::size_t size) {
               const Indices bad = indices_within(positions, first, size);
               return deliver(sink,
                              tables ? tables->records(worker, first, size, bad)
                                     : hashed_records(worker, group, options, first, size, bad),
                              record_size);
             });
  return positions;
}

}  // namespace pointmill::jobs
