// Runs Catch2, and lets no case pass that did not run: one that is skipped, or checks nothing, gets
// a line "skipped: ..." and makes the exit status 77. Under POINTMILL_FAIL_ON_SKIP that is 1.
#include <catch2/catch_session.hpp>
#include <catch2/catch_test_case_info.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

namespace {

std::vector<std::string> skipped_cases;
bool any_case_failed = false;

class SkipCounter final : public Catch::EventListenerBase {
 public:
  using EventListenerBase::EventListenerBase;

  void testCaseEnded(const Catch::TestCaseStats& stats) override {
    const Catch::Totals& totals = stats.totals;
    if (totals.testCases.failed != 0) {
      any_case_failed = true;
    } else if (totals.assertions.skipped != 0) {
      skipped_cases.push_back(stats.testInfo->name);
    } else if (totals.assertions.total() == 0) {
      skipped_cases.push_back(stats.testInfo->name + " (it checked nothing)");
    }
  }
};

}  // namespace

CATCH_REGISTER_LISTENER(SkipCounter)

int main(int argc, char** argv) {
  const int status = Catch::Session().run(argc, argv);
  for (const std::string& name : skipped_cases) std::cout << "skipped: " << name << '\n';
  if (any_case_failed || skipped_cases.empty()) return status;
  const char* const is_strict = std::getenv("POINTMILL_FAIL_ON_SKIP");
  return is_strict != nullptr && *is_strict != '\0' ? 1 : 77;
}
