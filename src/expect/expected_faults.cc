#include "expect/expected_faults.h"

#include <algorithm>
#include <vector>

#include "base/concat.h"
#include "host/text.h"

namespace refract::expect {

std::string CompareFaults(const Run& run, std::string_view faults, const std::string& file) {
  std::vector<std::string_view> lines;
  for (std::string_view rest = faults; !rest.empty();) lines.push_back(host::TakeUntil(rest, '\n'));
  const auto is_at = [&](std::string_view line, const ExpectedFault& expected) {
    return line.starts_with(Concat(file, ':', expected.line, ':'));
  };
  std::string problems;
  for (const ExpectedFault& expected : run.faults) {
    const bool is_reported = std::ranges::any_of(lines, [&](std::string_view line) {
      return is_at(line, expected) && line.find(expected.text, file.size()) != std::string::npos;
    });
    if (!is_reported)
      problems += Failure(expected.position, "this fault was not reported").Format(file);
  }
  // The lines that quote the source start with a space.
  const bool has_others = std::ranges::any_of(lines, [&](std::string_view line) {
    return !line.starts_with(' ') && line.find("error: ") != std::string::npos &&
           std::ranges::none_of(run.faults, [&](const auto& one) { return is_at(line, one); });
  });
  const bool is_right = problems.empty() && !has_others && faults.empty() == run.faults.empty();
  return is_right ? "" : Concat(problems, faults);
}

}  // namespace refract::expect
