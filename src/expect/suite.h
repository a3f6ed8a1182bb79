// Runs cases side by side, each in a process of its own.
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
  unsigned jobs = 0;  // 0 means one for each core.
  double time_limit = 60;
  // A command that runs the case, and ends by returning what ReportToParent gives.
  std::function<std::vector<std::string>(const Case&)> command_for;
};

// The child's half: writes the details, and gives the exit status that carries the verdict.
int ReportToParent(const Outcome& outcome);

CaseReport RunInChild(const Case& test_case, const SuiteSettings& settings);

// Gives the reports in the order of the cases. `on_done` gets each as it ends, one at a time.
std::vector<CaseReport> RunSuite(std::span<const Case> cases, const SuiteSettings& settings,
                                 const std::function<void(const CaseReport&)>& on_done);

size_t CountVerdicts(std::span<const CaseReport> reports, Outcome::Verdict verdict);

}  // namespace refract::expect
