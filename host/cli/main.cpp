// The program: runs one command, and turns its failure into a message and an exit code.
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <exception>
#include <new>
#include <string>
#include <string_view>
#include <vector>

#include "host/cli/arguments/parse.hpp"
#include "host/cli/output/file_journal.hpp"
#include "host/cli/output/json.hpp"
#include "host/cli/output/printing.hpp"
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

ExitCode fail(ExitCode code, std::string_view message, bool json) noexcept {
  undo_files();
  try {
    tell(message);
    if (json) print_json({{"error", message}});
    return code;
  } catch (const std::exception&) {
    return ExitCode::failure;
  }
}

/// The command's files stay only if this returns.
ExitCode run_command(Command& command, const CommonOptions& common) {
  command.guard_files(common);
  Session session(common);
  const ExitCode code = command.run(session);
  session.end_work();
  keep_files();
  return code;
}

ExitCode run_program(const std::vector<std::string>& arguments) noexcept {
  bool json = std::ranges::count(arguments, "--json") != 0;  // Until they are parsed.
  try {
    CommonOptions common;
    const auto command = parse_arguments(arguments, common);
    json = common.json;
    return command ? run_command(*command, common) : ExitCode::done;
  } catch (const ClosedPipe&) {
    undo_files();
    return ExitCode::failure;
  } catch (const Error& error) {
    return fail(exit_code(error.kind()), error.what(), json);
  } catch (const std::bad_alloc&) {
    return fail(ExitCode::failure, "out of memory", json);
  } catch (const std::exception& error) {
    return fail(ExitCode::failure, error.what(), json);
  }
}

}  // namespace
}  // namespace pointmill::cli

int main(int argc, char** argv) {
  pointmill::cli::prepare_process();
  return static_cast<int>(pointmill::cli::run_program({argv + 1, argv + argc}));
}
