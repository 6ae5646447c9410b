// Validates a file of points, such as Ethereum's KZG setup or a snarkjs key. Ctrl-C stops it.
//
//     cc check_file.c $(pkg-config --cflags --libs pointmill) -o check_file
//     ./check_file trusted_setup.txt
//
// It exits with 0 if the file is valid, 1 if it is not, and 2 if it cannot tell.
#include <inttypes.h>
#include <pointmill/pointmill.h>
#include <signal.h>
#include <stdio.h>

static volatile sig_atomic_t interrupted;

static void interrupt(int signal_number) { interrupted = signal_number; }

static bool should_stop(void* user_data) {
  (void)user_data;
  return interrupted != 0;
}

static void print_invalid(void* out, const pointmill_invalid_point* point, const char* section) {
  fprintf(out, "%s[%" PRIu64 "]: %s\n", section, point->index,
          pointmill_reason_name(point->reason));
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fputs("usage: check_file FILE\n", stderr);
    return 2;
  }
  signal(SIGINT, interrupt);

  const pointmill_options options = {.size = sizeof options,
                                     .user_data = stdout,
                                     .should_stop = should_stop,
                                     .on_invalid = print_invalid};
  pointmill_engine* engine = NULL;
  pointmill_report* report = NULL;
  pointmill_error* error = NULL;
  int exit_code = 2;

  if (pointmill_engine_new(NULL, &engine, &error) != POINTMILL_OK ||
      pointmill_validate_file(engine, argv[1], NULL, &options, &report, &error) != POINTMILL_OK) {
    fprintf(stderr, "check_file: %s\n", pointmill_error_message(error));
  } else {
    printf("%" PRIu64 " points, %" PRIu64 " invalid\n", report->count, report->invalid_count);
    for (size_t i = 0; i < report->problem_count; ++i) puts(report->problems[i].message);
    exit_code = report->valid ? 0 : 1;
  }

  pointmill_error_free(error);
  pointmill_report_free(report);
  pointmill_engine_free(engine);
  return exit_code;
}
