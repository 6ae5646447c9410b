#include "host/cli/output/progress.hpp"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <indicators/progress_bar.hpp>
#include <sstream>
#include <string>
#include <utility>

#include "host/cli/output/printing.hpp"
#include "host/cli/output/text.hpp"

namespace pointmill::cli {
namespace {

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

void ProgressBar::update(std::uint64_t done, std::uint64_t total) {
  const Clock::time_point now = Clock::now();
  if (std::exchange(done_, done) > done) start_ = now;  // Another job has begun.
  if (now < next_draw_) return;
  next_draw_ = now + std::chrono::milliseconds(100);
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

void ProgressBar::erase() {
  if (std::exchange(visible_, false)) print_aside(erase_line);
}

}  // namespace pointmill::cli
