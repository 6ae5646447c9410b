// The public engine: it wraps buffers and sources for the jobs, and gives failures one type.
#include "pointmill/engine.hpp"

#include <type_traits>
#include <utility>

#include "host/jobs/arguments.hpp"
#include "host/jobs/engine_state.hpp"
#include "host/jobs/generate/generate.hpp"
#include "host/jobs/generate/generate_scalars.hpp"
#include "host/jobs/hash/hashing.hpp"
#include "host/jobs/hash/keygen.hpp"
#include "host/jobs/msm/msm.hpp"
#include "host/jobs/msm/prepared_bases.hpp"
#include "host/jobs/msm/scalars.hpp"
#include "host/jobs/validate/validation.hpp"
#include "host/jobs/verify/pairings/products.hpp"
#include "host/jobs/verify/pairings/signatures.hpp"
#include "host/jobs/verify/structure.hpp"
#include "pointmill/error.hpp"

namespace pointmill {
namespace {

using detail::context_of;
using detail::reporting_memory;
using detail::run;
using detail::State;
using jobs::queue_points;
using jobs::Sections;

/// Runs a job that gives `count` records to a sink, and returns them.
template <class Buffer = Bytes, class Job>
Buffer collect(const State& state, std::uint64_t count, const Job& job) {
  Buffer all;
  const Sink sink = [&](ByteView records, std::size_t record_size) {
    all.reserve(jobs::buffer_size(count, record_size));
    all.insert(all.end(), records.begin(), records.end());
  };
  run(state, [&](jobs::Context& context) { job(context, sink); });
  return all;
}

/// Runs a job that reads a source. Its result stands only if the source has not changed meanwhile.
template <class Input, class Job>
auto run_on(const State& state, const Input& source, const Job& job) {
  if constexpr (std::is_void_v<std::invoke_result_t<Job, jobs::Context&>>) {
    run(state, job);
    source.require_unchanged();
  } else {
    auto result = run(state, job);
    source.require_unchanged();
    return result;
  }
}

std::uint64_t count_points(Group group, ByteView points, const PointFormat& format) {
  return points.size() / resolve(group, format).stride;
}

}  // namespace

Engine::Engine(const EngineOptions& options)
    : state_(reporting_memory(
          [&] { return std::make_shared<detail::EngineState>(jobs::Context(options)); })) {}
Engine::Engine(detail::EngineState& base, Watch watch)
    : state_(reporting_memory([&] {
        auto state = std::make_shared<detail::EngineState>(base);
        state->listener = base.listener.with(std::move(watch));
        return state;
      })) {}
Engine::Engine(Engine&&) noexcept = default;
Engine& Engine::operator=(Engine&&) noexcept = default;
Engine::~Engine() = default;

Engine Engine::watched(Watch watch) const { return {context_of(state_), std::move(watch)}; }

std::string_view Engine::backend() const {
  return info(context_of(state_).scheduler->latest_target()).name;
}

unsigned Engine::threads() const { return context_of(state_).scheduler->host().max_threads(); }

std::uint64_t Engine::memory_limit() const { return context_of(state_).scheduler->memory_limit(); }

Report Engine::validate(Group group, ByteView points, const ValidateOptions& options) {
  return run(state_, [&](jobs::Context& context) {
    return jobs::validate(context, queue_points(group, points, options.format), options.checks);
  });
}

Report Engine::validate(PointSource& points, const ValidateOptions& options) {
  return run(state_, [&](jobs::Context& context) {
    return jobs::validate_with_structure(context, points, options);
  });
}

Bytes Engine::convert(Group group, ByteView points, const ConvertOptions& options) {
  return collect(state_, count_points(group, points, options.format),
                 [&](jobs::Context& context, const Sink& sink) {
                   jobs::convert(context, queue_points(group, points, options.format), sink,
                                 options);
                 });
}

void Engine::convert(PointSource& points, const Sink& sink, const ConvertOptions& options) {
  run_on(state_, points, [&](jobs::Context& context) {
    jobs::convert(context, queue_points(context, points, Sections::any), sink, options);
  });
}

Bytes Engine::hash(Group group, std::span<const std::string_view> messages,
                   const HashOptions& options) {
  return collect(state_, messages.size(), [&](jobs::Context& context, const Sink& sink) {
    jobs::hash(context, group, messages, sink, options);
  });
}

void Engine::hash(Group group, MessageSource& messages, const Sink& sink,
                  const HashOptions& options) {
  run_on(state_, messages,
         [&](jobs::Context& context) { jobs::hash(context, group, messages, sink, options); });
}

Bytes Engine::map(Group group, ByteView elements, const MapOptions& options) {
  return collect(state_, elements.size() / info(group).element_size / info(group).degree,
                 [&](jobs::Context& context, const Sink& sink) {
                   jobs::map(context, group, elements, sink, options);
                 });
}

void Engine::map(Group group, RecordSource& elements, const Sink& sink, const MapOptions& options) {
  run_on(state_, elements,
         [&](jobs::Context& context) { jobs::map(context, group, elements, sink, options); });
}

Bytes Engine::encode(Group group, ByteView points, const EncodeOptions& options) {
  jobs::require_scheme(group, options.scheme);
  return collect(state_, count_points(group, points, options.format),
                 [&](jobs::Context& context, const Sink& sink) {
                   jobs::encode(context, queue_points(group, points, options.format), sink,
                                options);
                 });
}

void Engine::encode(PointSource& points, const Sink& sink, const EncodeOptions& options) {
  run_on(state_, points, [&](jobs::Context& context) {
    jobs::encode(context, queue_points(context, points, Sections::any), sink, options);
  });
}

Bytes Engine::decode(Group group, ByteView strings, const DecodeOptions& options) {
  return collect(state_, strings.size() / jobs::require_scheme(group, options.scheme),
                 [&](jobs::Context& context, const Sink& sink) {
                   jobs::decode(context, group, strings, sink, options);
                 });
}

void Engine::decode(Group group, RecordSource& strings, const Sink& sink,
                    const DecodeOptions& options) {
  run_on(state_, strings,
         [&](jobs::Context& context) { jobs::decode(context, group, strings, sink, options); });
}

SecretBytes Engine::keygen(Group group, std::uint64_t count, const KeygenOptions& options) {
  return collect<SecretBytes>(state_, count, [&](jobs::Context& context, const Sink& sink) {
    jobs::keygen(context, group, count, sink, options);
  });
}

void Engine::keygen(Group group, std::uint64_t count, const Sink& sink,
                    const KeygenOptions& options) {
  run(state_, [&](jobs::Context& context) { jobs::keygen(context, group, count, sink, options); });
}

Bytes Engine::msm(Group group, ByteView points, ByteView scalars, const MsmOptions& options) {
  return run(state_, [&](jobs::Context& context) {
    return jobs::msm(context, queue_points(group, points, options.format),
                     {scalars, options.sums.scalars}, options);
  });
}

Bytes Engine::msm(PointSource& points, ByteView scalars, const MsmOptions& options) {
  return run_on(state_, points, [&](jobs::Context& context) {
    return jobs::msm(context, queue_points(context, points, Sections::one),
                     {scalars, options.sums.scalars}, options);
  });
}

Bytes Engine::msm(PointSource& points, const ScalarSource& scalars, const MsmOptions& options) {
  return run_on(state_, points, [&](jobs::Context& context) {
    Bytes sums = jobs::msm(context, queue_points(context, points, Sections::one),
                           jobs::Scalars(scalars), options);
    scalars.require_unchanged();
    return sums;
  });
}

Bases Engine::prepare(Group group, ByteView points, const PrepareOptions& options) {
  return Bases(run(state_, [&](jobs::Context& context) {
    return jobs::share_bases(
        context, jobs::prepare(context, queue_points(group, points, options.format), options));
  }));
}

Bases Engine::prepare(PointSource& points, const PrepareOptions& options) {
  return Bases(run_on(state_, points, [&](jobs::Context& context) {
    return jobs::share_bases(
        context, jobs::prepare(context, queue_points(context, points, Sections::one), options));
  }));
}

Bytes Engine::msm(const Bases& bases, ByteView scalars, const SumOptions& options) {
  return run(state_, [&](jobs::Context& context) {
    return jobs::msm(context, jobs::own_bases(context, bases.prepared_), {scalars, options.scalars},
                     options);
  });
}

Bytes Engine::msm(const Bases& bases, const DeviceScalars& scalars, const SumOptions& options) {
  return run(state_, [&](jobs::Context& context) {
    const jobs::ResidentBases& resident = jobs::own_bases(context, bases.prepared_);
    const jobs::Scalars on_device(scalars, bases.device(), options.scalars);
    kernels::cuda_wait_for(bases.device(), scalars.stream);
    return jobs::msm(context, resident, on_device, options);
  });
}

std::vector<bool> Engine::check_pairings(Group group, ByteView g1, ByteView g2,
                                         const PairingOptions& options) {
  return run(state_, [&](jobs::Context& context) {
    return jobs::check_pairings(context, group, g1, g2, options);
  });
}

Report Engine::verify_signatures(ByteView keys, std::span<const std::string_view> messages,
                                 ByteView signatures, const SignatureOptions& options) {
  return run(state_, [&](jobs::Context& context) {
    return jobs::verify_signatures(context, keys, messages, signatures, options);
  });
}

Report Engine::verify_signatures(PointSource& keys, MessageSource& messages,
                                 PointSource& signatures, const SignatureOptions& options) {
  return run(state_, [&](jobs::Context& context) {
    return jobs::verify_signatures(context, keys, messages, signatures, options);
  });
}

bool Engine::verify_aggregate(ByteView keys, std::span<const std::string_view> messages,
                              ByteView signature, const SignatureOptions& options) {
  return run(state_, [&](jobs::Context& context) {
    return jobs::verify_aggregate(context, keys, messages, signature, options);
  });
}

bool Engine::verify_fast_aggregate(ByteView keys, std::string_view message, ByteView signature,
                                   const SignatureOptions& options) {
  return run(state_, [&](jobs::Context& context) {
    return jobs::verify_fast_aggregate(context, keys, message, signature, options);
  });
}

Bytes Engine::generate(Group group, std::uint64_t count, const GenerateOptions& options) {
  return collect(state_, count, [&](jobs::Context& context, const Sink& sink) {
    jobs::generate(context, group, count, sink, options);
  });
}

std::vector<std::uint64_t> Engine::generate(Group group, std::uint64_t count, const Sink& sink,
                                            const GenerateOptions& options) {
  return run(state_, [&](jobs::Context& context) {
    return jobs::generate(context, group, count, sink, options);
  });
}

Bytes generate_scalars(Group group, std::size_t count, std::uint64_t seed,
                       Distribution distribution, std::uint64_t first) {
  return reporting_memory(
      [&] { return jobs::generate_scalars(group, count, seed, distribution, first); });
}

}  // namespace pointmill
