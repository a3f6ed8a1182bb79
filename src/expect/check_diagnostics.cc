#include <algorithm>

#include "base/concat.h"
#include "expect/checks.h"

namespace refract::expect {
namespace {

bool Matches(const ExpectedDiagnostic& expected, const Diagnostic& actual, const TestFile& file) {
  return actual.severity == expected.severity && actual.line == expected.line &&
         actual.file == file.source.name && actual.message.find(expected.text) != std::string::npos;
}

}  // namespace

Outcome CheckDiagnostics(const TestFile& file) {
  const std::vector<ExpectedDiagnostic>& expectations = file.directives.diagnostics;
  const Options options = file.OptionsWith();
  Result result = Check(file.program().source(), options);
  if (result.ok() &&
      std::ranges::count(expectations, Severity::kError, &ExpectedDiagnostic::severity) != 0) {
    result = Compile(file.program().source(), options);
  }

  std::string problems;
  std::vector<Diagnostic>& unmatched = result.diagnostics;
  for (const ExpectedDiagnostic& expected : expectations) {
    const auto match = std::ranges::find_if(
        unmatched, [&](const Diagnostic& actual) { return Matches(expected, actual, file); });
    if (match != unmatched.end()) {
      unmatched.erase(match);
      continue;
    }
    Append(problems, "expected, but not reported: ",
           Format({.severity = expected.severity,
                   .message = expected.text,
                   .file = Concat(file.source.name, ':', expected.line)}));
  }
  for (const Diagnostic& actual : unmatched) {
    if (actual.severity == Severity::kNote) continue;
    Append(problems, "reported, but not expected: ", Format(actual));
  }
  return {problems.empty() ? Outcome::Verdict::kPassed : Outcome::Verdict::kFailed, problems};
}

}  // namespace refract::expect
