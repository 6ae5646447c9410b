// The targets that this process tests.
#pragma once

#include <catch2/catch_test_macros.hpp>

#include "kernels/api/worker.hpp"
#include "kernels/targets/queue.hpp"
#include "pointmill/error.hpp"
#include "tests/kernels/probes.hpp"
#include "tests/support/support.hpp"

namespace pointmill::kernels {

inline std::vector<TargetId> targets() {
  if (test::on_cuda()) return {TargetId::cuda};
  return processor_targets();
}

inline std::unique_ptr<Queue> queue_for(TargetId target) {
  return target == TargetId::cuda ? make_cuda_queue(0) : make_host_queue();
}

inline Probes probes_for([[maybe_unused]] TargetId target) {
#ifdef POINTMILL_TEST_CUDA
  if (target == TargetId::cuda) return cuda_probes();
#endif
#ifdef POINTMILL_TEST_AVX2
  if (target == TargetId::avx2) return avx2_probes();
#endif
#ifdef POINTMILL_TEST_IFMA
  if (target == TargetId::ifma) return ifma_probes();
#endif
  return scalar_probes();
}

/// Both coordinates, in the group's default encoding.
inline Bytes bytes_of(Worker& worker, Group group, const Points& points) {
  return worker.point_steps(group).write(points, resolve(group, {.form = Form::uncompressed}));
}

inline MessageBlock numbered_messages(std::size_t count) {
  MessageBlock block;
  for (std::size_t i = 0; i < count; ++i) {
    for (const char digit : std::to_string(i)) block.bytes.push_back(digit);
    block.ends.push_back(block.bytes.size());
  }
  return block;
}

inline Key random_key(std::mt19937_64& random) {
  Key key;
  for (std::uint32_t& word : key) word = static_cast<std::uint32_t>(random());
  return key;
}

/// Points of the subgroup, by plain multiplication.
inline Points random_points(PointSteps& steps, std::size_t count, std::mt19937_64& random) {
  return steps.multiply(steps.gather(steps.generator(), Indices(count, 0)),
                        test::random_bytes(random, count * scalar_size));
}

/// The constructions that a group's map has.
inline std::vector<Construction> constructions_of(Group group, Map map) {
  std::vector<Construction> found;
  for (const auto each :
       {Construction::random_oracle, Construction::nonuniform, Construction::one_time_pad}) {
    try {
      resolve_map(group, map, each);
      found.push_back(each);
    } catch (const Error&) {
      break;
    }
  }
  return found;
}

}  // namespace pointmill::kernels
