// The steps that add points together, for any target and group.
#pragma once

#include "kernels/api/sum_steps.hpp"
#include "kernels/math/curve/endomorphisms.hpp"
#include "kernels/math/subgroup/random_buckets.hpp"
#include "kernels/steps/pippenger_run.hpp"
#include "kernels/steps/syndrome_run.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Entry i puts point `indices[i]` into sum i / terms.
struct ListedSumsTask {
  const u32* indices;
  size_t terms;
  Entries entries;

  PM_FN void operator()(size_t i) const {
    entries.set(i, static_cast<u32>(i / terms), indices[i], false);
  }
};

template <class F, class Curve>
struct PhiTask {
  const StoredAffine<Curve>* in;
  size_t count;
  StoredAffine<Curve>* out;

  /// Infinity stays all zeros.
  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, count);
    const F x = load<F>([&](unsigned lane) { return &in[pack[lane]].x; });
    store(x * constant<typename F::Base, Curve::beta>(),
          [&](unsigned lane) { return &out[pack[lane]].x; });
    for (unsigned lane = 0; lane < F::width; ++lane) out[pack[lane]].y = in[pack[lane]].y;
  }
};

template <class F, class Curve>
struct DoublingsTask {
  const StoredAffine<Curve>* in;
  size_t count;
  unsigned doublings;
  StoredJacobian<Curve>* out;

  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, count);
    Jacobian<F> p = to_jacobian(load_point(in, pack));
    PM_NO_UNROLL
    for (unsigned i = 0; i < doublings; ++i) p = doubled<Curve>(p);
    store_point(p, out, pack);
  }
};

template <class Target, class Curve>
class SumStepsOn final : public SumSteps {
  using Run = Runner<Target, Curve>;
  using Pippenger = PippengerRun<Target, Curve>;
  using F = typename Run::F;
  using Point = typename Run::Point;
  using Projective = typename Run::Projective;
  using Sum = typename Run::Sum;
  using BucketDraws = BucketDrawsTask<typename Target::RandomWord>;
  static constexpr Tuning tuning = Target::tuning;

 public:
  explicit SumStepsOn(Queue& queue) : run_(queue) {}

  Points sum(const Points& points, std::span<const u32> indices, size_t terms) override {
    const Array<const u32> resident(run_.queue(), indices);
    const EntryList list(run_.queue(), indices.size());
    run_.each(list.size(), ListedSumsTask{resident.data(), terms, list.entries()});
    return affine_sums(terms == 0 ? 0 : indices.size() / terms, [&](Sum* out, size_t count) {
      run_.sum_by_key(Run::data(points), list, out, count);
    });
  }

  Points bucket_sums(const Points& points, const BucketPasses& drawing) override {
    const size_t buckets = size_t{1} << drawing.bucket_bits;
    const size_t fitting =
        std::min(tuning.pass_entries, max_drawn_entries) / std::max(points.size(), buckets);
    return affine_sums(drawing.passes * buckets, [&](Sum* out, size_t /*count*/) {
      for (unsigned first = 0, passes = 0; first < drawing.passes; first += passes) {
        const unsigned left = drawing.passes - first;
        passes = divide_up(left, divide_up(left, std::max<size_t>(fitting, 1)));
        run_.sum_by_key(Run::data(points), drawn(points.size(), drawing, first, passes),
                        out + (first * buckets), passes * buckets);
      }
    });
  }

  Indices bucket_members(size_t count, const BucketPasses& drawing,
                         std::span<const u32> buckets) override {
    std::vector<u8> wanted(size_t{1} << drawing.bucket_bits);
    for (const u32 bucket : buckets) wanted[bucket] = 1;
    Indices members(count);
    run_.queue().download(members.data(), drawn(count, drawing, 0, 1).entries().keys,
                          count * sizeof(u32));
    size_t found = 0;
    for (size_t i = 0; i < count; ++i) {
      if (wanted[members[i]] != 0) members[found++] = static_cast<u32>(i);
    }
    members.resize(found);
    return members;
  }

  Points syndrome(const Points& points, const SyndromeDraw& draw) override {
    if constexpr (Curve::cofactor_is_one) {
      throw std::logic_error("this group needs no subgroup test");
    } else {
      return run_syndrome(run_, points, draw);
    }
  }

  Points random_combinations(const Points& points, const Key& key, unsigned bits,
                             unsigned rounds) override {
    const size_t n = points.size();
    const size_t step = std::max<size_t>(
        1, std::min(tuning.pass_entries, max_drawn_entries) / std::max<size_t>(n, 1));
    const size_t memory = std::max(n, max_drawn_entries) * entry_bytes;
    const Array<Projective> sums(run_.queue(), rounds);
    for (unsigned first = 0, count = 0; first < rounds; first += count) {
      count = std::min<size_t>(step, rounds - first);
      const Array<Scalar> scalars(run_.queue(), count * n);
      const CoefficientTask draw{key, bits, first, n, scalars.data()};
      run_.each(count * draw.tasks_per_round(), draw);
      std::vector<RowStart> starts;
      for (size_t row = 0; row <= count; ++row) starts.push_back({static_cast<u32>(row * n), 0});
      // Neither split nor reduced: both would assume what is being tested.
      const MsmPlan plan = plan_msm({.rows = count,
                                     .scalars = scalars.size(),
                                     .points = n,
                                     .longest = bits,
                                     .mean_length = bits - 0.5,
                                     .max_buckets = memory / Pippenger::bucket_bytes},
                                    tuning.msm);
      Pippenger(run_, Run::data(points), n, scalars.data(), plan, memory)
          .sum_rows(starts, sums.data() + first);
    }
    return to_affine(sums);
  }

  BaseTable precompute(const Points& points, unsigned max_copies) override {
    if constexpr (HasGlv<Curve>) {
      const unsigned copies = plan_table(points.size(), max_copies, tuning.msm);
      if (copies > 1) return {table_of(points, copies), points.size(), copies};
    }
    return {points, points.size(), 1};
  }

  MsmResult msm(const BaseTable& bases, const ScalarView& view, std::span<const Row> rows,
                const MsmSettings& settings) override {
    if constexpr (UploadsAhead<Target>) {
      const size_t piece = Target::scalars_per_upload();
      if (rows.size() == 1 && !view.on_device && view.count > piece) {
        if (auto result = try_msm(bases, view, rows, settings, piece)) return std::move(*result);
      }
    }
    return try_msm(bases, view, rows, settings, view.count).value_or(MsmResult{});
  }

 private:
  static constexpr size_t max_drawn_entries = size_t{1} << 21;
  static constexpr size_t least_memory = size_t{1} << 16;

  template <class Source>
  Points to_affine(const Array<Source>& sums) const {
    return run_.template to_affine<Timing::variable>(sums);
  }

  /// The `count` sums that `fill(out, count)` writes.
  template <class Fill>
  Points affine_sums(size_t count, const Fill& fill) const {
    if constexpr (std::same_as<Sum, Point>) {
      const Points sums = run_.allocate(count);
      fill(Run::data(sums), count);
      return sums;
    } else {
      const Array<Sum> sums(run_.queue(), count);
      fill(sums.data(), count);
      return to_affine(sums);
    }
  }

  EntryList drawn(size_t count, const BucketPasses& drawing, unsigned first_pass,
                  unsigned passes) const {
    EntryList list(run_.queue(), passes * count);
    const BucketDraws task{drawing, first_pass, count, list.entries()};
    run_.each(passes * task.tasks_per_pass(), task);
    return list;
  }

  /// Plans from the first `piece` scalars. If there are more, they are uploaded while the buckets
  /// fill, and this gives nothing where the buckets do not fit or a later scalar is longer.
  std::optional<MsmResult> try_msm(const BaseTable& bases, const ScalarView& view,
                                   std::span<const Row> rows, const MsmSettings& settings,
                                   size_t piece) const {
    const Array<Scalar> scalars(run_.queue(), view.count);
    const Point* const row_bases =
        rows.size() == 1 ? Run::data(bases.storage) + rows[0].first_point : nullptr;
    ScalarSummary summary = summary_of(load_scalars(view, 0, piece, scalars, row_bases), 0);

    size_t first_point = bases.count;
    size_t end_point = 0;
    for (const Row& row : rows) {
      if (row.count == 0) continue;
      first_point = std::min<size_t>(first_point, row.first_point);
      end_point = std::max<size_t>(end_point, size_t{row.first_point} + row.count);
    }
    const size_t spanned = std::max(first_point, end_point) - first_point;
    std::vector<RowStart> starts{{0, 0}};
    for (const Row& row : rows) {
      starts.back().point = static_cast<u32>(row.first_point - first_point);
      starts.push_back({starts.back().scalar + row.count, 0});
    }

    size_t memory = std::max(settings.memory_bytes, least_memory + (view.count * sizeof(Scalar))) -
                    (view.count * sizeof(Scalar));
    const size_t split_bytes = 2 * spanned * sizeof(Point);
    const MsmPlan plan = plan_msm(
        {.rows = rows.size(),
         .scalars = view.count,
         .points = spanned,
         .longest = summary.longest,
         .mean_length = static_cast<double>(summary.total_bits) /
                        static_cast<double>(std::max<size_t>(piece, 1)),
         .copies = bases.copies,
         .may_split = HasGlv<Curve> && 2 * split_bytes <= memory && 2 * spanned <= max_step_points,
         .window_bits = settings.window_bits,
         .max_buckets = memory / (4 * Pippenger::bucket_bytes)},
        tuning.msm);

    Points table = bases.storage.slice(first_point, spanned);
    size_t block_size = bases.count;
    if constexpr (HasGlv<Curve>) {
      if (plan.halves > bases.copies) {
        table = table_of(table, 2);
        block_size = spanned;
        memory -= split_bytes;
      }
    }
    const Array<Projective> sums(run_.queue(), rows.size());
    const Pippenger pippenger(run_, Run::data(table), block_size, scalars.data(), plan, memory);
    const auto split = [&]([[maybe_unused]] size_t first, [[maybe_unused]] size_t count) {
      if constexpr (HasGlv<Curve>) {
        if (plan.halves == 2) run_.each(count, SplitScalarsTask<Curve>{scalars.data() + first});
      }
    };
    if (piece == view.count) {
      split(0, piece);
      pippenger.sum_rows(starts, sums.data());
    } else if constexpr (UploadsAhead<Target>) {
      if (!pippenger.holds_all_windows(piece)) return {};
      std::vector<Array<ScalarSummary>> later;
      const auto load = [&](size_t first, size_t count) {
        if (first > 0) later.push_back(load_scalars(view, first, count, scalars, row_bases));
        split(first, count);
      };
      pippenger.sum_row_in_pieces(view.count, piece, load, sums.data());
      const u32 planned_length = summary.longest;
      for (size_t i = 0; i < later.size(); ++i)
        summary.merge(summary_of(later[i], (i + 1) * piece));
      if (summary.longest > planned_length) return {};
    }

    MsmResult result{.sums = to_affine(sums)};
    if (summary.first_unreduced < view.count) result.first_unreduced = summary.first_unreduced;
    return result;
  }

  /// Queues the loading of `count` scalars from `first`. `bases` is as for `LoadScalarsTask`.
  Array<ScalarSummary> load_scalars(const ScalarView& view, size_t first, size_t count,
                                    const Array<Scalar>& out, const Point* bases) const {
    const size_t start = first * view.format.stride;
    const u8* bytes = view.fill == nullptr ? view.data + start : nullptr;
    Memory uploaded;
    if (!view.on_device && count > 0) {
      const size_t size = ((count - 1) * view.format.stride) + scalar_size;
      const Fill fill = view.fill == nullptr ? copy_from(bytes) : from_offset(*view.fill, start);
      if (first == 0) {
        uploaded = view.fill == nullptr ? run_.queue().share(bytes, size)
                                        : run_.queue().upload(fill, size);
      } else if constexpr (UploadsAhead<Target>) {
        uploaded = Target::upload_ahead(run_.queue(), fill, size);
      }
      bytes = reinterpret_cast<const u8*>(uploaded.get());
    }
    const size_t run = divide_up(count + 1, 2 * tuning.busy_items);
    Array<ScalarSummary> parts(run_.queue(), divide_up(count, run));
    run_.each(parts.size(), LoadScalarsTask<Curve, Point>{
                                bytes, view.format, count, run, out.data() + first, parts.data(),
                                bases == nullptr ? bases : bases + first});
    return parts;
  }

  /// Waits for the parts of the scalars from `first`.
  ScalarSummary summary_of(const Array<ScalarSummary>& parts, size_t first) const {
    ScalarSummary summary;
    for (const ScalarSummary& part : parts.download(run_.queue())) summary.merge(part);
    if (summary.first_unreduced != ScalarSummary{}.first_unreduced)
      summary.first_unreduced += first;
    return summary;
  }

  /// The blocks that `MsmShape::copies` describes.
  Points table_of(const Points& points, unsigned copies) const
    requires HasGlv<Curve>
  {
    const size_t n = points.size();
    const Points table = run_.allocate(copies * n);
    const auto block = [&](unsigned j) { return Run::data(table) + (j * n); };
    run_.queue().copy(block(0), points.data(), points.size_bytes());
    for (unsigned j = 0; j < copies; j += 2) {
      for (size_t first = 0, count = 0; j > 0 && first < n; first += count) {
        count = std::min(n - first, std::min(tuning.pass_entries, max_drawn_entries) / 16);
        const Array<Projective> shifted(run_.queue(), count);
        run_.packs(count, DoublingsTask<F, Curve>{block(j - 2) + first, count, table_span(copies),
                                                  shifted.data()});
        run_.template normalize<Timing::variable>(shifted.data(), count, block(j) + first);
      }
      run_.packs(n, PhiTask<F, Curve>{block(j), n, block(j + 1)});
    }
    return table;
  }

  Run run_;
};

}  // namespace pointmill::kernels::inline PM_TARGET
