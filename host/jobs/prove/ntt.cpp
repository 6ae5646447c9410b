#include "host/jobs/prove/ntt.hpp"

#include <algorithm>
#include <bit>
#include <string>

#include "host/formats/wording.hpp"
#include "host/jobs/arguments.hpp"
#include "host/jobs/msm/resident_msm.hpp"
#include "host/types/bytes.hpp"
#include "host/types/field_generators.hpp"
#include "pointmill/error.hpp"

namespace pointmill {
namespace jobs {
namespace {

kernels::Fr ntt_constant(Group group, ByteView bytes, std::string_view name) {
  if (bytes.size() != scalar_size || !kernels::Fr::is_reduced(group, bytes) ||
      std::ranges::count(bytes, 0) == scalar_size) {
    throw Error(ErrorKind::usage,
                formats::concat("an NTT's ", name, " must be a 32-byte scalar from 1 to r - 1"));
  }
  return kernels::Fr::read(group, bytes);
}

std::size_t ntt_size(Group group, std::uint64_t count, std::uint64_t batch) {
  using formats::concat;
  if (batch == 0) throw Error(ErrorKind::usage, "a batch has at least one vector");
  if (count % batch != 0) {
    throw Error(ErrorKind::input,
                concat(counted(count, "scalar"), " do not make ", batch, " equal vectors"));
  }
  const std::uint64_t size = count / batch;
  const unsigned most = std::min(kernels::Fr::two_adicity(group), 31U);
  if (!std::has_single_bit(size) || size > std::uint64_t{1} << most) {
    throw Error(ErrorKind::input,
                concat("a vector has ", counted(size, "scalar"), ", but an NTT on ",
                       info(group).curve, " needs a power of two, from 1 to 2^", most));
  }
  return size;
}

kernels::NttShape ntt_shape(Group group, std::uint64_t count, const NttOptions& options) {
  using kernels::Fr;
  const std::uint64_t usual_generator = ntt_generator(group);
  require_built(group);
  if (options.generator != 0 && !options.root.empty()) {
    throw Error(ErrorKind::usage, "an NTT takes a generator or a root, not both");
  }
  const std::size_t size = ntt_size(group, count, options.batch);
  const std::uint64_t generator = options.generator == 0 ? usual_generator : options.generator;
  kernels::NttShape shape{.size = size,
                          .root = options.root.empty() ? Fr::root_of_unity(group, generator, size)
                                                       : ntt_constant(group, options.root, "root"),
                          .inverse = options.inverse};
  if (size == 1 ? shape.root != Fr(group, 1) : shape.root.pow(size / 2) != -Fr(group, 1)) {
    throw Error(ErrorKind::usage,
                options.root.empty()
                    ? formats::concat("the generator ", generator, " is a square modulo the r of ",
                                      info(group).curve, ", so it gives no root of order ", size)
                    : formats::concat("the NTT's root does not have order ", size));
  }
  if (!options.coset.empty()) shape.shift = ntt_constant(group, options.coset, "coset");
  return shape;
}

void require_reduced_scalars(Group group, ByteView scalars, ScalarEncoding encoding) {
  for (std::size_t at = 0; at < scalars.size(); at += scalar_size) {
    if (kernels::Fr::is_reduced(group, scalars.subspan(at, scalar_size), encoding)) continue;
    throw Error(ErrorKind::input,
                formats::concat("scalar ", at / scalar_size, " is not less than r, the order of ",
                                to_string(group)));
  }
}

void upload_scalars(scheduler::ResidentJob& job, Group group, const std::uint8_t* in,
                    ScalarEncoding encoding, const kernels::Scalars& out) {
  job.spread(out.size(), scalar_product_nanoseconds,
             [&](kernels::Worker& worker, std::size_t first, std::size_t size) {
               worker.steps<kernels::FieldSteps>(group).upload(
                   {in + (first * scalar_size), size, {encoding, scalar_size}},
                   out.slice(first, size));
             });
}

/// One call of `ntt`, which goes on where it stopped if it moves to another device.
class NttJob {
 public:
  NttJob(Group group, const kernels::NttShape& shape, ScalarEncoding encoding, ByteView in,
         std::span<std::uint8_t> out)
      : group_(group),
        shape_(shape),
        // The transform is linear, so Montgomery's factor passes through it.
        encoding_(encoding == ScalarEncoding::big_endian ? encoding
                                                         : ScalarEncoding::little_endian),
        in_(in),
        out_(out) {}

  /// Whether a device failed while its results replaced their input.
  [[nodiscard]] bool lost_input() const { return overwriting_; }

  void run(scheduler::ResidentJob& job, const scheduler::Listener& listener) {
    if (lost_input()) return;
    const std::size_t count = in_.size() / scalar_size;
    const std::size_t at_once =
        std::max<std::size_t>(job.scratch_bytes() / (2 * scalar_size * shape_.size), 1) *
        shape_.size;
    const kernels::NttPlan plan = steps(job.worker()).plan_ntt(shape_);
    while (done_ < count) {
      run_vectors(job, plan, std::min(at_once, count - done_));
      listener.report_progress(done_, {count});
    }
  }

 private:
  kernels::FieldSteps& steps(kernels::Worker& worker) const {
    return worker.steps<kernels::FieldSteps>(group_);
  }

  void run_vectors(scheduler::ResidentJob& job, const kernels::NttPlan& plan, std::size_t count) {
    const std::uint8_t* const in = &in_[done_ * scalar_size];
    const std::span<std::uint8_t> out = out_.subspan(done_ * scalar_size, count * scalar_size);
    const kernels::Scalars scratch = steps(job.worker()).allocate(count);
    const std::optional<kernels::Scalars> borrowed = borrow(job, out);
    const kernels::Scalars values = borrowed ? *borrowed : steps(job.worker()).allocate(count);

    upload_scalars(job, group_, in, encoding_, values);
    transform(job, group_, plan, values, scratch);
    job.worker().wait();
    overwriting_ = in == out.data();
    if (!borrowed || encoding_ != ScalarEncoding::little_endian) {
      job.spread(count, scalar_product_nanoseconds,
                 [&](kernels::Worker& worker, std::size_t first, std::size_t size) {
                   steps(worker).download(values.slice(first, size), encoding_,
                                          out.subspan(first * scalar_size, size * scalar_size));
                 });
    }
    overwriting_ = false;
    done_ += count;
  }

  Group group_;
  kernels::NttShape shape_;
  ScalarEncoding encoding_;
  ByteView in_;
  std::span<std::uint8_t> out_;
  std::size_t done_ = 0;
  bool overwriting_ = false;
};

}  // namespace

void transform(scheduler::ResidentJob& job, Group group, const kernels::NttPlan& plan,
               const kernels::Scalars& values, const kernels::Scalars& scratch) {
  constexpr double products_in_pass = 5;
  const std::size_t parts = job.workers();
  const double nanoseconds = static_cast<double>(values.size()) / static_cast<double>(parts) *
                             products_in_pass * scalar_product_nanoseconds;
  for (unsigned pass = 0; pass < plan.passes; ++pass) {
    job.spread(parts, nanoseconds,
               [&](kernels::Worker& worker, std::size_t first, std::size_t count) {
                 for (std::size_t part = first; part < first + count; ++part) {
                   worker.steps<kernels::FieldSteps>(group).ntt_pass(plan, pass, values, scratch,
                                                                     {part, parts});
                 }
               });
  }
}

std::optional<kernels::Scalars> borrow(const scheduler::ResidentJob& job, ByteView scalars) {
  constexpr std::size_t alignment = 16;
  if (job.device().is_cuda() || reinterpret_cast<std::uintptr_t>(scalars.data()) % alignment != 0) {
    return {};
  }
  return kernels::Scalars(kernels::Memory::borrowed(scalars.data()), scalars.size() / scalar_size,
                          scalar_size);
}

void ntt(Context& context, Group group, ByteView in, std::span<std::uint8_t> out,
         const NttOptions& options) {
  constexpr std::uint64_t most_at_once = std::uint64_t{256} << 20;
  const std::uint64_t count = whole_records(in, scalar_size, "scalars").count;
  const kernels::NttShape shape = ntt_shape(group, count, options);
  if (options.strict) require_reduced_scalars(group, in, options.encoding);

  const double products = 1 + (static_cast<double>(std::bit_width(shape.size)) / 2);
  NttJob work(group, shape, options.encoding, in, out);
  scheduler::run_resident(*context.scheduler, context.listener,
                          context.scheduler->choose({count}, products * scalar_product_nanoseconds,
                                                    &kernels::TargetInfo::least_ntt_scalars),
                          std::min<std::uint64_t>(2 * in.size(), most_at_once),
                          [&](scheduler::ResidentJob& job) { work.run(job, context.listener); });
  if (work.lost_input()) {
    throw Error(ErrorKind::device, "a GPU failed while its results were replacing the scalars");
  }
}

Bytes ntt_msm(Context& context, const ResidentBases& bases, ByteView in, const NttOptions& options,
              const PointFormat& output) {
  const Group group = bases.group;
  const PointFormat format = resolve_output(group, output);
  const std::uint64_t count = whole_records(in, scalar_size, "scalars").count;
  const kernels::NttShape shape = ntt_shape(group, count, options);
  if (shape.size != bases.count) {
    throw Error(ErrorKind::input,
                formats::concat("a vector has ", counted(shape.size, "scalar"),
                                ", but the bases have ", counted(bases.count, "point")));
  }
  if (options.strict) require_reduced_scalars(group, in, options.encoding);

  Bytes sums;
  const auto work = [&](scheduler::ResidentJob& job) {
    auto& steps = job.worker().steps<kernels::FieldSteps>(group);
    const kernels::NttPlan plan = steps.plan_ntt(shape);
    const kernels::Scalars values = steps.allocate(shape.size);
    sums.clear();
    for (std::size_t first = 0; first < count; first += shape.size) {
      upload_scalars(job, group, &in[first * scalar_size], options.encoding, values);
      transform(job, group, plan, values, steps.allocate(shape.size));
      const kernels::Points sum = msm(job, group, table_on(job, bases), 0, view_of(values));
      append(sums, job.worker().point_steps(group).write(sum, format));
      context.listener.report_progress(first + shape.size, {count});
    }
  };
  scheduler::run_resident(*context.scheduler, context.listener, bases.devices,
                          msm_scratch_bytes(group, shape.size), work);
  return sums;
}

}  // namespace jobs

std::uint64_t ntt_generator(Group group) {
  if (!info(group).has_ntt) {
    jobs::require_operation(group, "the NTT", [](const GroupInfo& about) { return about.has_ntt; });
  }
  return field_generator(group);
}

}  // namespace pointmill
