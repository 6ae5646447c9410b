// The steps on vectors of scalars, for any target and scalar field.
#pragma once

#include "kernels/api/field_steps.hpp"
#include "kernels/steps/launcher.hpp"

#ifdef __CUDACC__
#include "kernels/targets/cuda/ntt_tiles.cuh"
#else
#include "kernels/targets/cpu/ntt_tiles.hpp"
#endif

namespace pointmill::kernels::inline PM_TARGET {

struct NttTables {
  NttPass passes[divide_up(32, max_pass_levels)];  ///< Without their vectors and columns.
  Array<Reduced> storage;
};

template <class Target, class Prime>
class FieldStepsOn final : public FieldSteps {
  using F = typename Target::template Fp<Prime>;
  static constexpr Tuning tuning = Target::tuning;

 public:
  explicit FieldStepsOn(Queue& queue) : run_(queue) {}

  Scalars allocate(size_t count) override {
    return {run_.queue().allocate(count * scalar_size), count, scalar_size};
  }

  void zero(const Scalars& out) override { run_.queue().zero(out.data(), out.size_bytes()); }

  std::optional<size_t> upload(const ScalarView& from, const Scalars& out) override {
    if (from.count == 0) return {};
    Array<const u8> bytes;
    if (!from.on_device) {
      bytes = {run_.queue(), {from.data, ((from.count - 1) * from.format.stride) + scalar_size}};
    }
    const size_t run = divide_up(from.count, 2 * tuning.busy_items);
    const Array<size_t> firsts(run_.queue(), divide_up(from.count, run));
    run_.each(firsts.size(),
              ReadScalarsTask<Prime>{from.on_device ? from.data : bytes.data(), from.format,
                                     from.count, run, data(out), firsts.data()});
    for (const size_t first : firsts.download(run_.queue())) {
      if (first < from.count) return first;
    }
    return {};
  }

  void download(const Scalars& from, ScalarEncoding encoding, std::span<u8> out) override {
    if (encoding == ScalarEncoding::little_endian) {
      run_.queue().download(out.data(), from.data(), from.size_bytes());
    } else {
#ifdef __CUDACC__
      const Array<u8> bytes(run_.queue(), from.size_bytes());
      run_.each(from.size(), WriteScalarsTask<Prime>{data(from), encoding, bytes.data()});
      run_.queue().download(out.data(), bytes.data(), bytes.size());
#else
      run_.each(from.size(), WriteScalarsTask<Prime>{data(from), encoding, out.data()});
#endif
    }
  }

  Buffer<u32> upload_indices(std::span<const u32> indices) override {
    Queue& queue = run_.queue();
    Buffer<u32> out(queue.allocate(indices.size_bytes()), indices.size(), sizeof(u32));
    queue.copy(out.data(), queue.share(indices.data(), out.size_bytes()).get(), out.size_bytes());
    return out;
  }

  void powers(const Fr& first, const Fr& ratio, const Scalars& out) override {
    write_powers(plain(first), ratio, out.size(), data(out));
  }

  void random(const Key& key, u64 first_position, const Scalars& out) override {
    run_.each(out.size(), RandomScalarsTask<Prime>{key, first_position, data(out)});
  }

  void combine(Operation operation, const Scalars& a, const Scalars& b,
               const Scalars& out) override {
    run_.packs(out.size(), CombineTask<F>{operation, data(a), data(b), out.size(), data(out)});
  }

  void scale(const Scalars& a, const Fr& factor, const Fr& addend, const Scalars& out) override {
    run_.packs(out.size(),
               ScaleTask<F>{data(a), residue_of(factor), plain(addend), out.size(), data(out)});
  }

  void invert(const Scalars& values) override {
    if (values.size() == 0) return;
    const Array<Reduced> in(run_.queue(), values.size());
    run_.queue().copy(in.data(), values.data(), values.size_bytes());
    const Chains chains = chains_of(values.size());
    run_.packs(chains.size(), InvertTask<F>{chains, in.data(), data(values)});
  }

  void multiply(const SparseMatrix& matrix, size_t first_row, const Scalars& x, const Fr& factor,
                const Scalars& out) override {
    run_.each(out.size(),
              MatrixRowTask<Prime>{
                  reinterpret_cast<const u32*>(matrix.row_starts.data()) + first_row,
                  reinterpret_cast<const u32*>(matrix.columns.data()), data(matrix.values), data(x),
                  times_power_of_two<Prime, 512>(plain(factor)), data(out)});
  }

  NttPlan plan_ntt(const NttShape& shape) override {
    const unsigned size_bits = trailing_zeros(shape.size);
    if (size_bits == 0) return {};
    // Two passes give even one short vector a column for each lane.
    const auto count = static_cast<unsigned>(
        std::max<size_t>(divide_up(size_bits, max_pass_levels), size_bits > 5 ? 2 : 1));
    const unsigned low_bits = size_bits / 2;
    const size_t table_size = (size_t{1} << low_bits) + (shape.size >> low_bits);
    const size_t roots_size = size_t{1} << (divide_up(size_bits, count) - 1);

    const auto tables = std::make_shared<NttTables>();
    tables->storage = {run_.queue(), (2 * table_size) + (count * roots_size)};
    Reduced* next = tables->storage.data();
    const auto residues = [&](const Fr& first, const Fr& ratio, size_t size) {
      write_powers(residue_of(first), ratio, size, next);
      return std::exchange(next, next + size);
    };
    const Fr unit(shape.root.group(), 1);
    const auto table = [&](const Fr& first, const Fr& ratio) {
      return PowerTable{residues(unit, ratio, size_t{1} << low_bits),
                        residues(first, ratio.pow(u64{1} << low_bits), shape.size >> low_bits),
                        low_bits};
    };

    const Fr root = shape.inverse ? shape.root.pow(shape.size - 1) : shape.root;
    const PowerTable twiddles = count > 1 ? table(unit, root) : PowerTable{};
    for (unsigned i = 0, done = 0; i < count; done += tables->passes[i++].levels) {
      const unsigned levels = (size_bits - done) / (count - i);
      tables->passes[i] = {
          .size_bits = size_bits,
          .done_levels = done,
          .levels = levels,
          .before = i > 0 ? twiddles : PowerTable{},
          .unscaled = twiddles,
          .after = PowerTable{},  // nvcc misplaces the members that follow one left out.
          .roots = residues(unit, root.pow(shape.size >> levels), size_t{1} << (levels - 1))};
    }
    NttPass& last = tables->passes[count - 1];
    if (shape.inverse) {
      const Fr over_size = Fr(unit.group(), shape.size).inverse();
      if (shape.shift || count == 1) {
        last.after = table(over_size, shape.shift.value_or(unit).inverse());
      } else {
        last.before = table(over_size, root);
      }
    } else if (shape.shift) {
      tables->passes[0].before = tables->passes[0].unscaled = table(unit, *shape.shift);
    }
    return {count, tables};
  }

  void ntt_pass(const NttPlan& plan, unsigned number, const Scalars& values, const Scalars& scratch,
                Part part) override {
    NttPass pass = static_cast<const NttTables*>(plan.tables.get())->passes[number];
    const bool odd = number % 2 == 1;
    pass.in = data(odd ? scratch : values);
    pass.out = data(odd || number + 1 == plan.passes ? values : scratch);
    // Parts begin at whole cache lines and whole packs.
    constexpr size_t unit = 16;
    const size_t columns = values.size() >> pass.levels;
    const auto start_of = [&](size_t index) {
      return std::min(columns, divide_up(columns, unit) * index / part.count * unit);
    };
    pass.first_column = start_of(part.index);
    pass.columns = start_of(part.index + 1) - pass.first_column;
    if (pass.columns > 0) run_ntt_pass<Target, Prime>(run_.queue(), pass);
  }

 private:
  static Reduced* data(const Scalars& scalars) {
    return reinterpret_cast<Reduced*>(scalars.data());
  }

  static Reduced plain(const Fr& value) {
    const Fr::Words& words = value.words();
    return {{words[0], words[1], words[2], words[3]}};
  }
  static Reduced residue_of(const Fr& value) {
    return times_power_of_two<Prime, F::radix_bits>(plain(value));
  }

  static Chains chains_of(size_t count) {
    const size_t length = std::min(divide_up(count, tuning.busy_items), +tuning.inversion_chain);
    return {count, length, tuning.lanes};
  }

  void write_powers(const Reduced& first, const Fr& ratio, size_t count, Reduced* out) const {
    if (count == 0) return;
    const Chains chains = chains_of(count);
    run_.packs(chains.size(), PowersTask<F>{chains, first, residue_of(ratio),
                                            residue_of(ratio.pow(chains.spacing)), out});
  }

  Launcher<Target, F, Reduced> run_;
};

}  // namespace pointmill::kernels::inline PM_TARGET
