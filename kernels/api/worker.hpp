// A worker runs a target's steps on one core or one CUDA stream, for one thread at a time.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "kernels/api/hash_steps.hpp"
#include "kernels/api/observer.hpp"
#include "kernels/api/point_steps.hpp"
#include "kernels/api/sum_steps.hpp"
#include "kernels/api/targets.hpp"

namespace pointmill::kernels {

class Worker {
 public:
  virtual ~Worker() = default;

  /// The steps of this group or, for a kind that belongs to a curve, of its curve. Throws a usage
  /// error if the build lacks them.
  template <class Kind>
  Kind& steps(Group group) {
    return static_cast<Kind&>(find_steps(Kind::kind, group));
  }
  PointSteps& point_steps(Group group) { return steps<PointSteps>(group); }
  SumSteps& sum_steps(Group group) { return steps<SumSteps>(group); }
  HashSteps& hash_steps(Group group) { return steps<HashSteps>(group); }

  /// Returns once all that was queued has run.
  virtual void wait() {}
  /// Sets the observer, which may be null. A worker whose step threw must not be used again.
  virtual void observe(Observer* /*observer*/) {}

 protected:
  virtual Steps& find_steps(std::string_view kind, Group group) = 0;
};

/// The targets that this build has and this processor runs, the fastest last.
std::vector<TargetId> processor_targets();

/// Cheap on the host. `device` matters only to CUDA. Throws a device error if this machine lacks
/// the target.
std::unique_ptr<Worker> make_worker(TargetId target, int device = 0);

}  // namespace pointmill::kernels
