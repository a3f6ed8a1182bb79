#include <map>

#include "base/concat.h"
#include "expect/checks.h"
#include "host/build.h"
#include "host/errors.h"
#include "host/execution.h"
#include "platform/files.h"

namespace refract::expect {
namespace {

using Verdict = Outcome::Verdict;

// Blames the directive at `position` for whatever `action` throws, other than a lack of the device.
template <typename Action>
auto At(Position position, const Action& action) {
  try {
    return action();
  } catch (const runtime::Unsupported&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw Failure(position, error.what());
  }
}

class Runner {
 public:
  Runner(const TestFile& file, runtime::Device& device)
      : file_(file), device_(device), folder_(platform::FolderOf(file.source.name)) {}

  // Gives what went wrong, or nothing.
  std::string Perform(const Run& run);

 private:
  void Bind(const Input& input, host::Execution& execution);
  std::string Verify(const ExpectedValues& expected, const host::Execution& execution) const;

  const TestFile& file_;
  runtime::Device& device_;
  std::string folder_;
  std::map<std::string, runtime::Bytes> previous_;
};

std::string Runner::Perform(const Run& run) {
  Options options = file_.OptionsWith(run.flags);
  if (!run.entry_point.empty()) options.entry_point = run.entry_point;
  const Result compiled =
      At(run.position, [&] { return host::CompileFor(device_.info(), file_.source, options); });
  if (!compiled.ok()) {
    const std::string lack = host::ExplainMissingFeatures(device_.info(), file_.source, options);
    if (!lack.empty()) throw runtime::Unsupported(lack);
    throw Failure(run.position, Concat("it does not compile\n", host::FormatDiagnostics(compiled)));
  }

  host::Execution execution(device_, compiled, folder_);
  for (const Input& input : run.inputs) At(input.position, [&] { Bind(input, execution); });
  At(run.position, [&] { execution.Dispatch(run.grid); });
  for (const Input& input : run.inputs) {
    if (execution.HasContents(input.name)) previous_[input.name] = execution.Read(input.name).bytes;
  }

  std::string problems;
  for (const ExpectedValues& expected : run.expected) {
    const std::string wrong = At(expected.position, [&] { return Verify(expected, execution); });
    if (!wrong.empty()) problems += Failure(expected.position, wrong).Format(file_.source.name);
  }
  return problems;
}

void Runner::Bind(const Input& input, host::Execution& execution) {
  if (input.text != "previous") {
    execution.Bind(input.name, input.text);
  } else if (const auto found = previous_.find(input.name); found != previous_.end()) {
    execution.Bind(input.name, found->second);
  } else {
    throw host::UsageError(Concat("no earlier launch had a buffer called '", input.name, '\''));
  }
}

std::string Runner::Verify(const ExpectedValues& expected, const host::Execution& execution) const {
  const host::Contents actual = execution.Read(expected.name);
  if (expected.text.starts_with('@')) {
    return Compare(expected.name, actual,
                   host::ParseContents(expected.text, actual.layout, folder_, SIZE_MAX),
                   expected.tolerance);
  }
  return Compare(expected.name, actual, host::ParseValueList(expected.text), expected.tolerance);
}

}  // namespace

Outcome CheckRuns(const TestFile& file, runtime::Device& device) {
  std::string lack = host::DescribeLack(device.info(), file.directives.required_features);
  if (!lack.empty()) return {Verdict::kSkipped, lack};

  Runner runner(file, device);
  std::string problems;
  for (const Run& run : file.directives.runs) {
    try {
      problems += runner.Perform(run);
    } catch (const runtime::Unsupported& error) {
      lack = Concat("line ", run.position.line, ": ", error.what());
    } catch (const Failure& failure) {
      problems += failure.Format(file.source.name);
    }
  }
  if (!problems.empty()) return {Verdict::kFailed, problems};
  return {lack.empty() ? Verdict::kPassed : Verdict::kSkipped, lack};
}

}  // namespace refract::expect
