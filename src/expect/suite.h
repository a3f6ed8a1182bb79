// Runs cases in parallel, each in its own process.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "expect/case.h"

namespace refract::expect {

struct CaseReport {
  Case test_case;
  Outcome outcome;
  double seconds = 0;
};

struct SuiteSettings {
  unsigned jobs = 0;  // 0 means one job per core.
  double time_limit = 60;
  // Returns the command line of a child that runs the case and exits with ReportToParent's result.
  std::function<std::vector<std::string>(const Case&)> command_for;
  // If set, cases that get the same key from it, other than "", run one after another, in order.
  std::function<std::string(const Case&)> chain_of;
  // If set, this may change a report once its whole chain has run.
  std::function<void(CaseReport&)> review;
};

// Called in the child process. Prints the details, and returns an exit status that encodes the
// verdict.
int ReportToParent(const Outcome& outcome);

CaseReport RunInChild(const Case& test_case, const SuiteSettings& settings);

// Returns the reports in the order of the cases. `on_done` is called for each case as its chain
// ends, never concurrently.
std::vector<CaseReport> RunSuite(std::span<const Case> cases, const SuiteSettings& settings,
                                 const std::function<void(const CaseReport&)>& on_done);

size_t CountVerdicts(std::span<const CaseReport> reports, Outcome::Verdict verdict);

// Returns a line such as "2 passed, 1 failed, 0 skipped".
std::string Summarize(std::span<const CaseReport> reports);

}  // namespace refract::expect
