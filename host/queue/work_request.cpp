// A caller's own work, which never merges.
#include "host/queue/request.hpp"

namespace pointmill::queue {
namespace {

class WorkRequest final : public Request {
 public:
  WorkRequest(std::function<std::any(Engine&)> work, std::uint64_t item_count)
      : work_(std::move(work)) {
    items = item_count;
  }

  std::any run(Engine& engine) override { return work_(engine); }

 private:
  std::function<std::any(Engine&)> work_;
};

}  // namespace

std::unique_ptr<Request> work_request(std::function<std::any(Engine&)> work, std::uint64_t items) {
  return std::make_unique<WorkRequest>(std::move(work), items);
}

}  // namespace pointmill::queue
