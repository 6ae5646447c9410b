// The program: runs one command, and turns its failure into a message and an exit code.
#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <exception>
#include <new>
#include <span>
#include <string_view>

#include "host/cli/arguments.hpp"
#include "host/cli/descriptor.hpp"
#include "host/cli/json.hpp"
#include "pointmill/error.hpp"

namespace pointmill::cli {
namespace {

void prepare_process() {
  // A write then fails instead of killing us, so that temporary files are removed.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // A file must not take the number of a closed standard stream. Its stand-in is as unusable.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(stream, F_GETFD) < 0) {
      ::open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
  }
}

ExitCode exit_code(ErrorKind kind) {
  if (kind == ErrorKind::invalid_points) return ExitCode::invalid_points;
  if (kind == ErrorKind::usage || kind == ErrorKind::input) return ExitCode::bad_input;
  return ExitCode::failure;
}

ExitCode fail(ExitCode code, std::string_view message, bool json) noexcept {
  try {
    tell(message);
    if (json) print_json({{"error", message}});
    return code;
  } catch (const std::exception&) {
    return ExitCode::failure;
  }
}

ExitCode run(std::span<char*> arguments) noexcept {
  Options options;
  try {
    const Command command = parse_arguments({arguments.begin(), arguments.end()}, options);
    return command == nullptr ? ExitCode::done : command(options);
  } catch (const ClosedPipe&) {
    return ExitCode::failure;
  } catch (const Error& error) {
    return fail(exit_code(error.kind()), error.what(), options.json);
  } catch (const std::bad_alloc&) {
    return fail(ExitCode::failure, "out of memory", options.json);
  } catch (const std::exception& error) {
    return fail(ExitCode::failure, error.what(), options.json);
  }
}

}  // namespace
}  // namespace pointmill::cli

int main(int argc, char** argv) {
  pointmill::cli::prepare_process();
  return static_cast<int>(pointmill::cli::run({argv + 1, argv + argc}));
}
