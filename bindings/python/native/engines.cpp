#include "engines.hpp"

#include <unistd.h>

#include <algorithm>
#include <list>
#include <tuple>
#include <utility>

#include "pointmill/error.hpp"

namespace pointmill::python {
namespace {

constexpr std::size_t engines_kept = 8;

using Key = std::tuple<pid_t, Backend, unsigned, std::vector<int>, std::uint64_t>;
using Entry = std::pair<Key, std::shared_ptr<const Engine>>;

/// The latest first. Never destroyed: at exit, CUDA may be gone and a daemon thread still at work.
std::list<Entry>& recent_engines() {
  static auto* const engines = new std::list<Entry>;
  return *engines;
}

std::vector<std::string>& warnings() {
  thread_local std::vector<std::string> held;
  return held;
}

std::shared_ptr<const Engine> start_engine(EngineOptions options) {
  options.on_warning = [](const std::string& message) { warnings().push_back(message); };
  // The child of a fork would wait for ever to join threads that it does not have.
  return {new Engine(options), [owner = getpid()](const Engine* engine) {
            if (getpid() == owner) delete engine;
          }};
}

}  // namespace

SharedEngine::SharedEngine(const EngineOptions& options) : process_(getpid()) {
  const Key key{process_, options.backend, options.threads, options.devices, options.memory_limit};
  std::list<Entry>& engines = recent_engines();
  const auto found = std::ranges::find(engines, key, &Entry::first);
  if (found == engines.end()) {
    engines.emplace_front(key, start_engine(options));
    if (engines.size() > engines_kept) engines.pop_back();
  } else {
    engines.splice(engines.begin(), engines, found);
  }
  engine_ = engines.front().second;
}

void SharedEngine::require_same_process(const char* held) const {
  if (getpid() != process_) {
    throw Error(ErrorKind::usage, std::string(held) + " serve only the process that prepared them");
  }
}

const Engine& SharedEngine::get() const {
  require_same_process("bases");
  return *engine_;
}

std::vector<std::string> take_warnings() { return std::exchange(warnings(), {}); }

}  // namespace pointmill::python
