#include "host/cli/progress.hpp"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <indicators/progress_bar.hpp>
#include <sstream>
#include <string>
#include <utility>

#include "host/cli/descriptor.hpp"
#include "host/cli/text.hpp"
#include "host/cli/trace_file.hpp"

namespace pointmill::cli {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr std::string_view erase_line = "\r\033[K";

/// `fraction` is below 1.
std::string draw_bar(double fraction) {
  namespace option = indicators::option;
  std::ostringstream drawn;
  indicators::ProgressBar bar(option::BarWidth{24}, option::ShowPercentage{true},
                              option::Stream{drawn});
  bar.set_progress(static_cast<std::size_t>(fraction * 100));
  // indicators pads to the width of standard output, which need not be this terminal.
  const std::string text = drawn.str();
  const std::size_t begin = text.find('[');
  return text.substr(begin, text.rfind('%') + 1 - begin);
}

}  // namespace

class WatchedEngine::Bar {
 public:
  EngineOptions watching(EngineOptions options) {
    options.on_progress = [this](std::uint64_t done, std::uint64_t total) { update(done, total); };
    if (options.on_warning) {
      options.on_warning = [this, warn = options.on_warning](const std::string& message) {
        erase();
        warn(message);
      };
    }
    return options;
  }

  void erase() {
    if (std::exchange(visible_, false)) print_aside(erase_line);
  }

 private:
  void update(std::uint64_t done, std::uint64_t total) {
    const Clock::time_point now = Clock::now();
    if (now < next_draw_) return;
    next_draw_ = now + 100ms;
    std::string line = counted(done, "item");
    if (done > 0 && total >= done) {
      const double fraction = static_cast<double>(done) / static_cast<double>(total);
      const double elapsed = std::chrono::duration<double>(now - start_).count();
      line = concat(draw_bar(std::min(fraction, 0.99)), "  ", line, ", ",
                    with_decimals((elapsed / fraction) - elapsed, 0), " s left");
    }
    print_aside(concat(erase_line, line));
    visible_ = true;
  }

  Clock::time_point start_ = Clock::now();
  Clock::time_point next_draw_ = start_ + 500ms;
  bool visible_ = false;
};

WatchedEngine::WatchedEngine(const Options& options)
    : bar_(!options.quiet && ::isatty(STDERR_FILENO) == 1 ? std::make_unique<Bar>() : nullptr),
      engine_(bar_ ? bar_->watching(options.engine) : options.engine),
      trace_(options.trace) {}

WatchedEngine::~WatchedEngine() { erase_bar(); }

void WatchedEngine::erase_bar() {
  if (bar_) bar_->erase();
}

void WatchedEngine::end_work() {
  erase_bar();
  if (trace_ != nullptr) trace_->commit();
}

}  // namespace pointmill::cli
