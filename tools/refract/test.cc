// `refract test`.

#include <algorithm>
#include <array>
#include <iterator>
#include <optional>
#include <set>

#include "base/concat.h"
#include "expect/case.h"
#include "expect/html_report.h"
#include "expect/junit.h"
#include "expect/scratch.h"
#include "expect/suite.h"
#include "host/text.h"
#include "platform/dynamic_library.h"
#include "platform/files.h"
#include "tools/refract/command_line.h"
#include "tools/refract/commands.h"
#include "tools/refract/idle_flags.h"
#include "tools/refract/outputs.h"
#include "tools/refract/protection.h"
#include "tools/refract/test_survey.h"

namespace refract::tool {
namespace {

using expect::Case;
using expect::CaseReport;
using Verdict = expect::Outcome::Verdict;

// `scratch` is the folder that the cases share, or "".
expect::SuiteSettings SettingsFor(const TestCommand& command, const TestSurvey& survey,
                                  const std::string& scratch) {
  const auto command_for = [&command, scratch,
                            self = platform::PathOfThisBinary()](const Case& test_case) {
    std::vector<std::string> words = {self, "test", "--case=" + test_case.Encode()};
    if (!scratch.empty()) words.push_back("--scratch=" + scratch);
    words.insert(words.end(), command.words.begin(), command.words.end());
    return words;
  };
  const auto chain_of = [&command, &survey](const Case& test_case) -> std::string {
    if (test_case.kind != Case::Kind::kRuns) return {};
    if (command.update && survey.tests_with_golden_values.contains(test_case.path)) return "update";
    if (!survey.tests_that_compare_drivers.contains(test_case.path)) return {};
    return Concat(test_case.variant, ':', test_case.path);
  };
  const auto review = [scratch](CaseReport& report) {
    if (scratch.empty() || report.outcome.verdict != Verdict::kPassed) return;
    if (!expect::Scratch(scratch, report.test_case).HasLoneResult()) return;
    report.outcome = {Verdict::kSkipped, "'agreed' needs a second driver that runs the launch"};
  };
  return {command.jobs, command.time_limit, command_for, chain_of, review};
}

// We open each driver once first, so that a missing one gives one error and not a failure in every
// case.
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
    std::string text = Concat('[', ++done_, '/', total_, "] ",
                              kLabels[static_cast<size_t>(verdict)], ' ', report.test_case.Name());
    if (verdict == Verdict::kFailed) Append(text, '\n', details, '\n');
    if (verdict == Verdict::kSkipped || verdict == Verdict::kUpdated) Append(text, ": ", details);
    const bool warns = verdict == Verdict::kPassed && !details.empty();
    if (warns) Append(text, '\n', details);
    Print(text, /*lasting=*/verdict != Verdict::kPassed || warns);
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

void RefuseToReplaceInputs(const TestCommand& command, TestSurvey survey) {
  Paths outputs = {command.junit_file, command.html_file};
  Paths& goldens_are = command.update ? outputs : survey.inputs;
  goldens_are.insert(goldens_are.end(), survey.goldens.begin(), survey.goldens.end());
  RefuseToReplace(survey.inputs, outputs);
  RefuseSourceName("--junit", command.junit_file);
  RefuseSourceName("--report", command.html_file);
  RefuseAllButReport(command.html_file);
  if (command.update) std::ranges::for_each(survey.goldens, RefuseLinkToSource);
}

// A picture is written only when a case fails. So only then do we survey all the tests, to check
// that the picture would not overwrite a file that one of them reads.
void RequireWritablePicture(const TestCommand& command, const std::string& path) {
  TestSurvey survey = SurveyTests(command, expect::FindCases(command.paths, command.drivers));
  survey.inputs.insert(survey.inputs.end(), survey.goldens.begin(), survey.goldens.end());
  RefuseToReplace(survey.inputs, {path, command.junit_file, command.html_file});
  RefuseSourceName("the test", path);
}

// Removes the pictures that earlier failures of these cases left. The cases cannot do it, because
// one that passes would remove the picture of one that has just failed on another driver.
void RemoveStalePictures(const TestSurvey& survey, const std::vector<Case>& cases) {
  Paths stale;
  for (const Case& test_case : cases) {
    const auto found = survey.pictures.find(test_case.path);
    if (test_case.kind != Case::Kind::kRuns || found == survey.pictures.end()) continue;
    std::ranges::copy_if(found->second, std::back_inserter(stale), platform::IsRegularFile);
  }
  if (stale.empty()) return;
  std::set<std::string> kept;
  for (const std::string& path : survey.inputs) kept.insert(platform::IdentityOf(path));
  for (const std::string& path : survey.goldens) kept.insert(platform::IdentityOf(path));
  for (const std::string& path : stale) {
    if (!kept.contains(platform::IdentityOf(path))) platform::RemoveFile(path);
  }
}

// Whether the name contains the pattern, in which "*" stands for any text.
bool Contains(std::string_view name, std::string_view pattern) {
  while (!pattern.empty()) {
    const std::string_view piece = host::TakeUntil(pattern, '*');
    const size_t start = name.find(piece);
    if (start == std::string_view::npos) return false;
    name.remove_prefix(start + piece.size());
  }
  return true;
}

// Drops the cases that the flags leave out. It is an error if none remains.
void ChooseCases(const TestCommand& command, std::vector<Case>& cases) {
  if (std::ranges::count(cases, Case::Kind::kNothing, &Case::kind) == std::ssize(cases)) {
    throw std::runtime_error(
        "no cases: no .wgsl, .wesl, .cl or .metal file there has a //@ directive");
  }
  if (command.launches_only) {
    std::erase_if(cases, [](const Case& test_case) {
      return test_case.kind == Case::Kind::kGolden || test_case.kind == Case::Kind::kDiagnostics;
    });
    if (cases.empty()) throw std::runtime_error("no cases: no test there has a launch");
  }
  if (command.filters.empty()) return;
  std::erase_if(cases, [&](const Case& test_case) {
    return std::ranges::none_of(command.filters, [&](const std::string& pattern) {
      return Contains(test_case.Name(), pattern);
    });
  });
  if (cases.empty()) throw std::runtime_error("no cases: --filter matches none; --list names them");
}

int RunOnlyCase(const TestCommand& command) {
  const Case test_case = Case::Decode(command.only_case);
  const expect::Scratch scratch(command.scratch_folder, test_case);
  const expect::CaseSettings settings = {
      .options = command.options,
      .device = command.device,
      .update_goldens = command.update,
      .apply_flags = ApplyFlags,
      .require_writable = [&](const std::string& path) { RequireWritablePicture(command, path); },
      .scratch = command.scratch_folder.empty() ? nullptr : &scratch};
  return ReportToParent(RunCase(test_case, settings));
}

}  // namespace

int Execute(const TestCommand& command) {
  if (!command.only_case.empty()) return RunOnlyCase(command);

  std::vector<Case> cases = expect::FindCases(command.paths, command.drivers);
  const TestSurvey survey = SurveyTests(command, cases);
  RefuseToReplaceInputs(command, survey);
  ChooseCases(command, cases);
  if (command.only_lists) {
    for (const Case& test_case : cases) platform::WriteStandardOutput(test_case.Name() + '\n');
    return kSuccess;
  }
  PrintWarnings(survey.warnings);
  std::optional<platform::TemporaryFolder> folder;
  if (command.update || !command.html_file.empty() || !survey.tests_that_compare_drivers.empty())
    folder.emplace();
  const std::string scratch = folder ? folder->path() : "";
  const expect::SuiteSettings settings = SettingsFor(command, survey, scratch);
  if (std::ranges::count(command.flags, "--driver") != 0 ||
      std::ranges::count(cases, Case::Kind::kRuns, &Case::kind) != 0) {
    for (const std::string& driver : command.drivers) RequireDriver(driver, settings);
  }

  RemoveStalePictures(survey, cases);
  Progress progress(cases.size());
  const std::vector<CaseReport> reports =
      RunSuite(cases, settings, [&](const CaseReport& report) { progress.Add(report); });
  progress.Print(Summarize(reports));
  Outputs outputs;
  if (!command.junit_file.empty()) outputs.Add(command.junit_file, ToJUnitXml(reports));
  if (!command.html_file.empty()) outputs.Add(command.html_file, ToHtml(reports, scratch));
  outputs.Commit();
  if (CountVerdicts(reports, Verdict::kSkipped) == reports.size()) {
    throw std::runtime_error("nothing passed: every case was skipped");
  }
  return CountVerdicts(reports, Verdict::kFailed) == 0 ? kSuccess : kRejected;
}

}  // namespace refract::tool
