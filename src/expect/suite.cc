#include "expect/suite.h"

#include <algorithm>
#include <chrono>
#include <map>
#include <mutex>

#include "base/concat.h"
#include "base/numbers.h"
#include "host/text.h"
#include "platform/files.h"
#include "platform/parallel.h"
#include "platform/process.h"

namespace refract::expect {
namespace {

using Verdict = Outcome::Verdict;
using Ending = platform::ProcessResult::Ending;

// The verdicts' exit statuses are far from 0 and 1, so that a driver's call of exit() is not
// mistaken for a verdict.
constexpr int kFirstVerdictStatus = 100;

constexpr int StatusOf(Verdict verdict) { return kFirstVerdictStatus + static_cast<int>(verdict); }

Outcome OutcomeOf(const platform::ProcessResult& child, double time_limit) {
  Outcome outcome = {Verdict::kFailed, std::string(host::Trim(child.output))};
  const auto add_line = [&](std::string_view line) {
    if (!line.empty()) Append(outcome.details, outcome.details.empty() ? "" : "\n", line);
  };
  if (child.ending == Ending::kTimedOut) {
    add_line(Concat("it did not finish in ", FormatFloat(time_limit, 32), " s; see --timeout"));
  } else if (child.ending == Ending::kExited && child.code >= StatusOf(Verdict::kPassed) &&
             child.code <= StatusOf(Verdict::kUpdated)) {
    outcome.verdict = static_cast<Verdict>(child.code - kFirstVerdictStatus);
  } else {
    add_line(Concat("it ", child.DescribeEnding()));
  }
  if (outcome.verdict == Verdict::kFailed) add_line(host::Trim(child.errors));
  return outcome;
}

// Returns lists of indices into `cases`. Each list is one job.
std::vector<std::vector<size_t>> FindChains(std::span<const Case> cases,
                                            const SuiteSettings& settings) {
  std::vector<std::vector<size_t>> chains;
  std::map<std::string, size_t> chain_of_key;
  for (size_t index = 0; index < cases.size(); ++index) {
    const std::string key = settings.chain_of ? settings.chain_of(cases[index]) : "";
    const size_t chain =
        key.empty() ? chains.size() : chain_of_key.emplace(key, chains.size()).first->second;
    if (chain == chains.size()) chains.emplace_back();
    chains[chain].push_back(index);
  }
  return chains;
}

}  // namespace

int ReportToParent(const Outcome& outcome) {
  platform::WriteStandardOutput(outcome.details);
  return StatusOf(outcome.verdict);
}

CaseReport RunInChild(const Case& test_case, const SuiteSettings& settings) {
  const auto start = std::chrono::steady_clock::now();
  const platform::ProcessResult child =
      platform::RunProcess(settings.command_for(test_case), settings.time_limit);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  return {test_case, OutcomeOf(child, settings.time_limit), elapsed.count()};
}

std::vector<CaseReport> RunSuite(std::span<const Case> cases, const SuiteSettings& settings,
                                 const std::function<void(const CaseReport&)>& on_done) {
  std::vector<CaseReport> reports(cases.size());
  std::mutex mutex;
  const std::vector<std::vector<size_t>> chains = FindChains(cases, settings);
  platform::ParallelFor(chains.size(), settings.jobs, [&](size_t chain) {
    for (const size_t index : chains[chain]) reports[index] = RunInChild(cases[index], settings);
    const std::lock_guard lock(mutex);
    for (const size_t index : chains[chain]) {
      if (settings.review) settings.review(reports[index]);
      on_done(reports[index]);
    }
  });
  return reports;
}

size_t CountVerdicts(std::span<const CaseReport> reports, Verdict verdict) {
  return std::ranges::count_if(
      reports, [&](const CaseReport& report) { return report.outcome.verdict == verdict; });
}

std::string Summarize(std::span<const CaseReport> reports) {
  std::string summary = Concat(CountVerdicts(reports, Verdict::kPassed), " passed, ",
                               CountVerdicts(reports, Verdict::kFailed), " failed, ",
                               CountVerdicts(reports, Verdict::kSkipped), " skipped");
  if (const size_t updated = CountVerdicts(reports, Verdict::kUpdated); updated != 0) {
    Append(summary, ", ", updated, " updated");
  }
  return summary;
}

}  // namespace refract::expect
