#include "host/jobs/prepared_bases.hpp"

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
  kernels::Driver driver;
  std::vector<int> ordinals;  ///< Of each shard.
};

}  // namespace detail

namespace {

const detail::PreparedBases& bases_of(const jobs::SharedBases& prepared) {
  return held(prepared, "these bases were");
}

}  // namespace

namespace jobs {

SharedBases share_bases(const Context& context, ResidentBases bases) {
  const kernels::Driver driver = bases.devices.front()->driver();
  std::vector<int> ordinals;
  ordinals.reserve(bases.shards.size());
  for (const Shard& shard : bases.shards) ordinals.push_back(shard.home->ordinal());
  return std::make_shared<const detail::PreparedBases>(
      detail::PreparedBases{std::move(bases), context.scheduler, driver, std::move(ordinals)});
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
  return std::max<std::uint64_t>(jobs::table_bytes(bases.shards), bases.records.size());
}
std::string_view Bases::backend() const {
  return scheduler::backend_name(bases_of(prepared_).driver);
}
int Bases::device() const { return bases_of(prepared_).ordinals.front(); }
std::vector<int> Bases::devices() const { return bases_of(prepared_).ordinals; }

}  // namespace pointmill
