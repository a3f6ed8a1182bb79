// `refract test`.

#include <algorithm>
#include <array>

#include "base/concat.h"
#include "expect/case.h"
#include "expect/junit.h"
#include "expect/suite.h"
#include "platform/dynamic_library.h"
#include "platform/files.h"
#include "runtime/drivers/drivers.h"
#include "tools/refract/command_line.h"
#include "tools/refract/commands.h"
#include "tools/refract/outputs.h"

namespace refract::tool {
namespace {

using expect::Case;
using expect::CaseReport;
using Verdict = expect::Outcome::Verdict;

expect::SuiteSettings SettingsFor(const TestCommand& command) {
  const auto command_for = [&command, self = platform::PathOfThisBinary()](const Case& test_case) {
    std::vector<std::string> words = {self, "test", "--case=" + test_case.Encode()};
    words.insert(words.end(), command.words.begin(), command.words.end());
    return words;
  };
  return {command.jobs, command.time_limit, command_for};
}

// A missing driver is one error, not a failure of every case.
void RequireDriver(const std::string& driver, expect::SuiteSettings settings) {
  settings.time_limit = std::max(settings.time_limit, expect::SuiteSettings().time_limit);
  const expect::Outcome outcome = RunInChild({Case::Kind::kDriver, driver}, settings).outcome;
  if (outcome.verdict != Verdict::kPassed) {
    throw runtime::DriverError(
        Concat("the driver '", driver, "' is unavailable: ", outcome.details));
  }
  platform::WriteStandardOutput(Concat(driver, ": ", outcome.details, '\n'));
}

// Prints a line for each case as it ends. On a terminal, the next line replaces a passing one.
class Progress {
 public:
  explicit Progress(size_t total) : total_(total) {}

  void Add(const CaseReport& report) {
    static constexpr std::array kLabels = {"pass", "FAIL", "skip", "updated"};
    const auto& [verdict, details] = report.outcome;
    std::string text =
        Concat('[', ++done_, '/', total_, "] ", kLabels[static_cast<size_t>(verdict)], ' ',
               report.test_case.path, " (", report.test_case.Title(), ')');
    if (verdict == Verdict::kFailed) Append(text, '\n', details, '\n');
    if (verdict == Verdict::kSkipped) Append(text, ": ", details);
    Print(text, /*lasting=*/verdict != Verdict::kPassed);
  }

  void Print(const std::string& text, bool lasting = true) const {
    constexpr std::string_view kEraseLine = "\r\x1B[K";
    platform::WriteStandardOutput(
        Concat(terminal_ ? kEraseLine : "", text, lasting || !terminal_ ? "\n" : ""));
  }

 private:
  size_t total_;
  size_t done_ = 0;
  bool terminal_ = platform::StandardOutputIsTerminal();
};

std::string Summarize(const std::vector<CaseReport>& reports) {
  std::string summary = Concat(CountVerdicts(reports, Verdict::kPassed), " passed, ",
                               CountVerdicts(reports, Verdict::kFailed), " failed, ",
                               CountVerdicts(reports, Verdict::kSkipped), " skipped");
  if (const size_t updated = CountVerdicts(reports, Verdict::kUpdated); updated != 0) {
    Append(summary, ", ", updated, " updated");
  }
  return summary;
}

}  // namespace

int Execute(const TestCommand& command) {
  if (!command.only_case.empty()) {
    return ReportToParent(RunCase(Case::Decode(command.only_case),
                                  {command.options, command.device, command.update, ApplyFlags}));
  }

  std::vector<std::string> drivers = command.drivers;
  if (drivers.empty()) drivers.emplace_back(runtime::Drivers().front().name);
  const std::vector<Case> cases = expect::FindCases(command.paths, drivers);
  if (std::ranges::count(cases, Case::Kind::kNothing, &Case::kind) == std::ssize(cases)) {
    throw std::runtime_error("no cases: no .wgsl or .cl file there has a //@ directive");
  }
  for (const Case& test_case : cases) RefuseToReplace({test_case.path}, {command.junit_file});
  const expect::SuiteSettings settings = SettingsFor(command);
  if (!command.drivers.empty() || std::ranges::count(cases, Case::Kind::kRuns, &Case::kind) != 0) {
    for (const std::string& driver : drivers) RequireDriver(driver, settings);
  }

  Progress progress(cases.size());
  const std::vector<CaseReport> reports =
      RunSuite(cases, settings, [&](const CaseReport& report) { progress.Add(report); });
  progress.Print(Summarize(reports));
  if (!command.junit_file.empty()) {
    Outputs outputs;
    outputs.Add(command.junit_file, ToJUnitXml(reports));
    outputs.Commit();
  }
  return CountVerdicts(reports, Verdict::kFailed) == 0 ? kSuccess : kRejected;
}

}  // namespace refract::tool
