// The program behind bench/gpu/report.
#include <exception>
#include <map>
#include <string_view>

#include "bench/gpu/steps.hpp"
#include "host/cli/arguments/values.hpp"
#include "host/cli/bench/provenance.hpp"
#include "host/cli/bench/sweep.hpp"
#include "pointmill/error.hpp"
#include "pointmill/system.hpp"

namespace pointmill::bench {
namespace {

void describe_machine() {
  const SystemInfo system = system_info();
  const std::string_view commit = cli::commit();
  std::cout << "- pointmill " << version() << ", commit " << (commit.empty() ? "unknown" : commit)
            << "\n- " << cli::processor_name() << ", " << cli::counted(system.cores, "core")
            << ", back end " << system.cpu_backend << '\n';
  for (const DeviceInfo& gpu : system.devices) {
    std::cout << "- GPU " << gpu.ordinal << ": " << gpu.name << ", sm_" << gpu.compute_capability
              << ", " << cli::with_commas(gpu.memory_bytes >> 20) << " MiB\n";
  }
  if (system.devices.empty()) throw Error(ErrorKind::device, "no GPU: " + system.cuda_problem);
}

void run(const std::vector<std::string_view>& words) {
  const std::map<std::string_view, decltype(&print_goals)> on_a_file{
      {"goals", print_goals}, {"serial", print_serial_part}, {"tuning", print_tuning}};
  if (words.size() == 1 && words[0] == "machine") {
    describe_machine();
  } else if (words.size() == 3 && (words[0] == "agreement" || words[0] == "timings")) {
    const auto step = words[0] == "agreement" ? check_agreement : print_timings;
    step(cli::parse_groups(words[1]), static_cast<unsigned>(cli::parse_number(words[2], 0, 26)));
  } else if (words.size() == 3 && on_a_file.contains(words[0])) {
    on_a_file.at(words[0])(static_cast<unsigned>(cli::parse_number(words[1], 0, 26)),
                           std::string(words[2]));
  } else {
    throw Error(
        ErrorKind::usage,
        "takes machine, agreement|timings GROUPS LOG2N or goals|serial|tuning LOG2N FOLDER");
  }
}

}  // namespace
}  // namespace pointmill::bench

int main(int argc, char** argv) {
  try {
    pointmill::bench::run({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "gpu_steps: " << error.what() << '\n';
    return 1;
  }
}
