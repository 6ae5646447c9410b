#include "host/jobs/msm/prepared_bases.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "host/types/held.hpp"

namespace pointmill {
namespace detail {

class PreparedBases {
 public:
  jobs::ResidentBases resident;  ///< Its devices may be used only while `scheduler` lives.
  std::weak_ptr<const scheduler::Scheduler> scheduler;
  kernels::TargetId target;
  std::vector<int> ordinals;  ///< Of each partition.
};

}  // namespace detail

namespace {

const detail::PreparedBases& bases_of(const jobs::SharedBases& prepared) {
  return held(prepared, "these bases were");
}

}  // namespace

namespace jobs {

SharedBases share_bases(const Context& context, ResidentBases bases) {
  const kernels::TargetId target = bases.devices.front()->target();
  std::vector<int> ordinals;
  ordinals.reserve(bases.partitions.size());
  for (const Partition& partition : bases.partitions)
    ordinals.push_back(partition.device->ordinal());
  return std::make_shared<const detail::PreparedBases>(
      detail::PreparedBases{std::move(bases), context.scheduler, target, std::move(ordinals)});
}

const ResidentBases& own_bases(const Context& context, const SharedBases& prepared) {
  const detail::PreparedBases& bases = bases_of(prepared);
  if (bases.scheduler.lock() != context.scheduler) {
    throw Error(ErrorKind::usage, "these bases were prepared by another engine");
  }
  return bases.resident;
}

}  // namespace jobs

Bases::Bases(std::shared_ptr<const detail::PreparedBases> prepared)
    : prepared_(std::move(prepared)) {}
Group Bases::group() const { return bases_of(prepared_).resident.group; }
std::uint64_t Bases::size() const { return bases_of(prepared_).resident.count; }
std::uint64_t Bases::memory_bytes() const {
  const jobs::ResidentBases& bases = bases_of(prepared_).resident;
  return std::max<std::uint64_t>(jobs::table_bytes(bases.partitions), bases.records.size());
}
std::string_view Bases::backend() const { return info(bases_of(prepared_).target).name; }
int Bases::device() const { return bases_of(prepared_).ordinals.front(); }
std::vector<int> Bases::devices() const { return bases_of(prepared_).ordinals; }

}  // namespace pointmill
