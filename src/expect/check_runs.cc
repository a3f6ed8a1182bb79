#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <variant>

#include "base/concat.h"
#include "base/language.h"
#include "expect/checks.h"
#include "expect/expected_faults.h"
#include "expect/expected_values.h"
#include "host/build.h"
#include "host/errors.h"
#include "host/execution.h"
#include "host/text.h"
#include "platform/files.h"

namespace refract::expect {
namespace {

using Verdict = Outcome::Verdict;

// Runs `action`, and reports any error as a Failure of the directive at `position`.
// runtime::Unsupported passes through, because it skips the test instead of failing it.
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

// Work-items print in no particular order, so the order of the lines is ignored.
std::string ComparePrinted(const Run& run, std::string_view printed, const std::string& file) {
  if (run.printed.empty()) return {};
  std::multiset<std::string_view> lines;
  while (!printed.empty()) lines.insert(host::TakeUntil(printed, '\n'));
  std::string problems;
  for (const ExpectedLine& expected : run.printed) {
    if (lines.extract(expected.text)) continue;
    problems += Failure(expected.position, "this line was not printed").Format(file);
  }
  if (lines.empty()) return problems;

  constexpr size_t kMostShown = 20;
  std::string message = Concat("printed, but not expected (", lines.size(), " in all):");
  for (size_t shown = 0; shown < kMostShown && !lines.empty(); ++shown) {
    Append(message, "\n  \"", lines.extract(lines.begin()).value(), '"');
  }
  return problems + Failure(run.position, message).Format(file);
}

// Whoever added a print to a failing test wants to see it.
std::string ShowPrinted(std::string_view printed) {
  constexpr int kMostShown = 40;
  std::string text = printed.empty() ? "" : "the launch printed:\n";
  for (int shown = 0; shown < kMostShown && !printed.empty(); ++shown) {
    Append(text, "  ", host::TakeUntil(printed, '\n'), '\n');
  }
  return printed.empty() ? text : text + "  ...\n";
}

// Returns the launch's file and flags, which identify its program: launches that differ in those do
// not share program-scope variables.
std::vector<std::string> ProgramOf(const Run& run) {
  std::vector<std::string> words = {run.work.path};
  for (const Flags& flags : run.flags)
    words.insert(words.end(), flags.words.begin(), flags.words.end());
  return words;
}

// Returns the buffer bound to `name`, or null if it has none or shares it with another argument.
runtime::Buffer* OwnBuffer(const std::string& name, const std::set<std::string>& names,
                           const host::Arguments& arguments) {
  const auto buffer_of = [&](const std::string& any) {
    const auto* range = std::get_if<runtime::BufferRange>(arguments.Find(any));
    return range != nullptr ? range->buffer : nullptr;
  };
  runtime::Buffer* buffer = buffer_of(name);
  return std::ranges::count(names, buffer, buffer_of) == 1 ? buffer : nullptr;
}

class Runner {
 public:
  Runner(const TestFile& file, runtime::Device& device)
      : file_(file), device_(device), folder_(platform::FolderOf(file.source.name)) {}

  // Performs the launch. Returns a description of the failed expectations, or "" if all hold.
  std::string Perform(const Run& run);
  // The paths of the goldens that were rewritten, separated by commas.
  const std::string& updated() const { return updated_; }
  // These say what the launches left unchecked or unprinted.
  const std::string& warnings() const { return warnings_; }

 private:
  // The contents of an argument after a launch, which a later launch can take as "previous".
  struct Leftover {
    host::Contents contents;
    runtime::Buffer* buffer = nullptr;
  };

  bool HasPointers(const Run& run) const;
  const Leftover& Previous(std::string_view name) const;
  void Give(const Input& input, host::Arguments& arguments) const;

  const TestFile& file_;
  runtime::Device& device_;
  std::string folder_;
  std::string updated_;
  std::string warnings_;
  std::map<std::string, Leftover, std::less<>> previous_;
  // A kernel may store a pointer to a buffer or a constant for a later launch to use, so we keep
  // these alive until all of the file's launches are done.
  std::deque<host::Execution> executions_;
  std::deque<host::Arguments> arguments_;
  std::map<std::vector<std::string>, host::ProgramVariables> variables_;
};

std::string Runner::Perform(const Run& run) {
  Options options = file_.OptionsWith(run.flags);
  if (!run.entry_point.empty()) options.entry_point = run.entry_point;
  const bool has_pointers = HasPointers(run);
  if (std::ranges::none_of(file_.directives.runs,
                           [&](const Run& any) { return HasPointers(any); })) {
    arguments_.clear();
    executions_.clear();
  }
  host::Work work = run.work;
  if (work.draw && !file_.modules.empty()) work.draw->fragment_file = &file_.modules.back();
  At(run.position, [&] { executions_.emplace_back(device_, file_.program(), options, work); });
  host::Execution& execution = executions_.back();
  if (!execution.lack().empty()) throw runtime::Unsupported(execution.lack());
  if (!execution.compiled().ok()) {
    throw Failure(run.position,
                  Concat("it does not compile\n", host::FormatDiagnostics(execution.compiled())));
  }

  host::Arguments& arguments =
      arguments_.emplace_back(At(run.position, [&] { return execution.NewArguments(folder_); }));
  for (const Input& input : run.inputs) At(input.position, [&] { Give(input, arguments); });
  const auto [printed, faults, warnings] =
      At(run.position, [&] { return execution.Perform(arguments, variables_[ProgramOf(run)]); });
  std::set<std::string> names;
  for (const Input& input : run.inputs) names.emplace(arguments.WholeName(input.name));
  for (const std::string& name : names) {
    if (!arguments.HasContents(name)) continue;
    runtime::Buffer* buffer = has_pointers ? OwnBuffer(name, names, arguments) : nullptr;
    previous_.insert_or_assign(name, Leftover{arguments.Read(name), buffer});
  }
  for (const Kept& kept : run.kept) {
    previous_.insert_or_assign(
        kept.name, Leftover{At(kept.position, [&] { return arguments.Read(kept.argument); })});
  }

  if (const std::string wrong = CompareFaults(run, faults, file_.source.name); !wrong.empty()) {
    return wrong + ShowPrinted(printed) + warnings;
  }
  if (warnings_.find(warnings) == std::string::npos) warnings_ += warnings;
  std::string problems = ComparePrinted(run, printed, file_.source.name);
  for (const ExpectedValues& expected : run.expected) {
    const auto [wrong, updated] = At(
        expected.position, [&] { return Verify(file_, expected, arguments.Read(expected.name)); });
    if (!updated.empty()) Append(updated_, updated_.empty() ? "" : ", ", updated);
    if (!wrong.empty()) problems += Failure(expected.position, wrong).Format(file_.source.name);
  }
  return problems.empty() || !run.printed.empty() ? problems : problems + ShowPrinted(printed);
}

bool Runner::HasPointers(const Run& run) const {
  const Language language = file_.ProgramsOf(run).front()->language;
  return !IsWgslOrWesl(language) && language != Language::kSpirv;
}

const Runner::Leftover& Runner::Previous(std::string_view name) const {
  const auto found = previous_.find(name);
  if (found != previous_.end()) return found->second;
  throw host::UsageError(Concat("no earlier launch had an argument called '", name, '\''));
}

void Runner::Give(const Input& input, host::Arguments& arguments) const {
  std::string_view name = input.text;
  if (input.TakesPrevious() && name.starts_with("texture:")) {
    const std::string_view texture = name.substr(0, name.find(kPreviousParts));
    std::vector<host::Contents> parts;
    for (name.remove_prefix(texture.size() + kPreviousParts.size()); !name.empty();)
      parts.push_back(Previous(host::Trim(host::TakeUntil(name, ','))).contents);
    arguments.GiveJoined(input.name, texture, parts);
    return;
  }
  if (name == "previous") {
    name = input.name;
  } else if (!host::Consume(name, "previous:")) {
    arguments.Give(input.name, input.text);
    return;
  }
  const auto& [contents, buffer] = Previous(name);
  arguments.Give(input.name, contents, name == input.name ? buffer : nullptr);
}

}  // namespace

Outcome CheckRuns(const TestFile& file, runtime::Device& device) {
  std::string lack = host::DescribeLack(device.info(), file.directives.required_features);
  if (!lack.empty()) return {Verdict::kSkipped, lack};

  Runner runner(file, device);
  std::string problems;
  for (const Run& run : file.directives.runs) {
    if (!run.IsIn(file.variant)) continue;
    // After a skipped launch, also skip launches that take "previous", which may need its results.
    if (!lack.empty() && std::ranges::any_of(run.inputs, &Input::TakesPrevious)) continue;
    try {
      problems += runner.Perform(run);
    } catch (const runtime::Unsupported& error) {
      lack = Concat("line ", run.position.line, ": ", error.what());
    } catch (const Failure& failure) {
      problems += failure.Format(file.source.name);
    }
  }
  const std::string& updated = runner.updated();
  if (!problems.empty()) {
    return {Verdict::kFailed, updated.empty() ? problems : Concat(problems, "updated ", updated)};
  }
  if (!updated.empty()) return {Verdict::kUpdated, updated};
  if (!lack.empty()) return {Verdict::kSkipped, lack};
  return {Verdict::kPassed, std::string(host::Trim(runner.warnings()))};
}

}  // namespace refract::expect
