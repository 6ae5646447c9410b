// The program: runs one command, and turns its failure into a message and an exit code.
#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <exception>
#include <new>
#include <optional>
#include <span>
#include <string_view>

#include "host/cli/arguments.hpp"
#include "host/cli/descriptor.hpp"
#include "host/cli/file_journal.hpp"
#include "host/cli/json.hpp"
#include "host/cli/trace_file.hpp"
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
  undo_files();
  try {
    tell(message);
    if (json) print_json({{"error", message}});
    return code;
  } catch (const std::exception&) {
    return ExitCode::failure;
  }
}

void check_trace_path(const Options& options) {
  const std::string& trace = options.trace_path;
  for (const std::string& other :
       {std::string("-"), options.input.path, options.output.path, options.msm.scalars_path,
        options.test_data.scalars_path, options.ternary.secret_key, options.ternary.public_key,
        options.ternary.signatures}) {
    if (!other.empty() && same_destination(trace, other)) {
      throw Error(ErrorKind::usage,
                  "--trace needs a file of its own, apart from standard output and the command's "
                  "other files");
    }
  }
}

/// Runs a command with its warnings and its trace. Its files stay only if this returns.
ExitCode run_command(Command command, Options options) {
  Spool::keep_within(options.engine.memory_limit);
  options.engine.on_warning = [](const std::string& message) { tell("warning: " + message); };
  std::optional<TraceFile> trace;
  if (!options.trace_path.empty()) {
    check_trace_path(options);
    options.trace = &trace.emplace(options.trace_path);
    options.engine.on_trace = [file = options.trace](const TraceEvent& event) {
      file->record(event);
    };
  }
  const ExitCode code = command(options);
  if (trace) trace->commit();
  keep_files();
  return code;
}

ExitCode run(std::span<char*> arguments) noexcept {
  Options options;
  try {
    const Command command = parse_arguments({arguments.begin(), arguments.end()}, options);
    return command == nullptr ? ExitCode::done : run_command(command, options);
  } catch (const ClosedPipe&) {
    undo_files();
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
