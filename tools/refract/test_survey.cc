#include "tools/refract/test_survey.h"

#include <algorithm>
#include <deque>
#include <optional>
#include <set>
#include <utility>

#include "base/concat.h"
#include "expect/checks.h"
#include "expect/expected_values.h"
#include "expect/pictures.h"
#include "host/edited_msl.h"
#include "host/errors.h"
#include "platform/files.h"
#include "runtime/drivers/drivers.h"
#include "tools/refract/command_line.h"
#include "tools/refract/idle_flags.h"

namespace refract::tool {
namespace {

using expect::Case;
using expect::Flags;
using expect::TestFile;

template <typename List>
void Extend(List& list, const List& more) {
  list.insert(list.end(), more.begin(), more.end());
}

bool ExpectsErrors(const expect::Directives& directives) {
  return std::ranges::count(directives.diagnostics, Severity::kError,
                            &expect::ExpectedDiagnostic::severity) != 0;
}

void AddLaunches(const TestFile& file, Target target, std::vector<Use>& uses) {
  for (const expect::Run& run : file.directives.runs) {
    for (const host::SourceFile* program : file.ProgramsOf(run)) uses.push_back({program, target});
  }
}

// A flag in a file's directives is not idle if it affects any driver, even one that this run omits.
std::vector<Use> LaunchesOnEveryDriver(const TestFile& file) {
  std::vector<Use> uses;
  for (const runtime::Driver& driver : runtime::Drivers()) AddLaunches(file, driver.target, uses);
  return uses;
}

std::vector<Use> UsesButLaunches(const TestFile& file) {
  std::vector<Use> uses;
  uses.reserve(file.directives.goldens.size());
  for (const Target target : file.directives.goldens) uses.push_back({&file.program(), target});
  if (!file.directives.diagnostics.empty()) uses.push_back({&file.program()});
  if (ExpectsErrors(file.directives)) uses.push_back({&file.program(), file.OptionsWith().target});
  return uses;
}

class Surveyor {
 public:
  Surveyor(const TestCommand& command, std::span<const Case> cases)
      : command_(command),
        cases_(cases),
        settings_{.options = command.options, .apply_flags = ApplyFlags} {}

  TestSurvey Run() {
    std::set<std::string> seen;
    for (const Case& test_case : cases_) {
      if (seen.insert(test_case.path).second) AddFile(test_case.path);
    }
    Paths outputs;
    for (const auto& [test, pictures] : survey_.pictures) Extend(outputs, pictures);
    if (command_.update) Extend(outputs, survey_.goldens);
    outputs.push_back(command_.junit_file);
    std::erase_if(outputs, [](const std::string& path) { return !platform::IsRegularFile(path); });
    for (TestFile& file : files_) {
      AddHeaders(file, outputs);
      for (const expect::Variant& variant : file.directives.variants) {
        file.variant = variant.name;
        AddHeaders(file, outputs);
      }
    }
    CheckCommandLine();
    return std::move(survey_);
  }

 private:
  void AddFile(const std::string& path) {
    survey_.inputs.push_back(path);
    if (!expect::IsTestSource(path) || !platform::Exists(path) || platform::IsFolder(path)) return;
    files_.push_back({.source = expect::LoadTestSource(path), .settings = settings_});
    TestFile& file = files_.back();
    Extend(survey_.inputs, host::ReflectionPathsOf(file.source));
    const std::string folder = platform::FolderOf(path);
    for (const std::string& name : expect::FindDataFiles(file.source.source())) {
      survey_.inputs.push_back(platform::JoinPath(folder, name));
    }
    try {
      file.ReadDirectives();
      for (const host::SourceFile& module : file.modules) survey_.inputs.push_back(module.name);
      for (const auto& [name, shader] : file.shaders) {
        survey_.inputs.push_back(name);
        Extend(survey_.inputs, host::ReflectionPathsOf(shader));
      }
      AddOutputs(file, folder);
      AddUses(file);
      CheckDirectives(file);
    } catch (const expect::Failure&) {
      has_wrong_directives_ = true;  // The file's own cases report it.
    }
  }

  void AddOutputs(const TestFile& file, const std::string& folder) {
    for (const Target target : file.directives.goldens) {
      // A test that is reached by two paths still has one golden.
      const std::string golden = expect::GoldenPath(file.source.name, target);
      if (goldens_.emplace(platform::IdentityOf(file.source.name), platform::IdentityOf(golden))
              .second) {
        survey_.goldens.push_back(golden);
      }
    }
    for (const expect::Run& run : file.directives.runs) {
      for (const expect::ExpectedValues& expected : run.expected) {
        if (const auto pictures = expect::PictureFilesOf(expected, folder)) {
          Extend(survey_.pictures[file.source.name], {pictures->actual, pictures->difference});
        }
        if (expected.origin == expect::ExpectedValues::Origin::kAgreed) {
          survey_.tests_that_compare_drivers.insert(file.source.name);
        }
        if (expected.origin == expect::ExpectedValues::Origin::kGolden) {
          AddGoldenValues(file, expect::PathOfValues(file, expected));
        }
      }
    }
  }

  // AddFile listed each mention of a data file as an input, so we take this mention back. If
  // another directive reads the file, it stays an input. Tests may share such a golden.
  void AddGoldenValues(const TestFile& file, const std::string& path) {
    const auto mention = std::ranges::find(survey_.inputs, path);
    if (mention != survey_.inputs.end()) survey_.inputs.erase(mention);
    if (goldens_.emplace("", platform::IdentityOf(path)).second) survey_.goldens.push_back(path);
    survey_.tests_with_golden_values.insert(file.source.name);
  }

  void AddUses(const TestFile& file) {
    Extend(uses_, UsesButLaunches(file));
    for (const std::string& driver : command_.drivers) {
      AddLaunches(file, runtime::FindDriver(driver)->target, uses_);
    }
  }

  void AddHeaders(const TestFile& file, const Paths& outputs) {
    const auto add = [&](const Options& options) {
      Extend(survey_.inputs, FindHeadersAtRisk(file.source, options, outputs, command_.junit_file));
      for (const auto& [name, shader] : file.shaders)
        Extend(survey_.inputs, FindHeadersAtRisk(shader, options, outputs, command_.junit_file));
    };
    try {
      add(file.OptionsWith());
      for (const expect::Run& run : file.directives.runs) {
        if (!run.flags.empty()) add(file.OptionsWith(run.flags));
      }
    } catch (const expect::Failure&) {
      add(command_.options);
    }
  }

  void CheckDirectives(const TestFile& file) {
    const std::vector<Use> launches = LaunchesOnEveryDriver(file);
    std::vector<Use> uses = UsesButLaunches(file);
    if (!file.directives.runs.empty()) Extend(uses, launches);
    const Options options =
        CheckFlags(file, file.directives.flags, {}, uses, ExpectsErrors(file.directives));
    for (const expect::Variant& variant : file.directives.variants) {
      CheckFlags(file, {&variant.flags, 1}, options, launches, /*can_choose_target=*/false);
    }
    for (const expect::Run& run : file.directives.runs) {
      CheckFlags(file, run.flags, options, launches, /*can_choose_target=*/false);
    }
  }

  // Applies the directives' flags, and returns the resulting options. Warnings about idle flags are
  // located at the first directive.
  Options CheckFlags(const TestFile& file, std::span<const Flags> directives, Options options,
                     std::span<const Use> uses, bool can_choose_target) {
    std::vector<std::string> names;
    for (const Flags& directive : directives) {
      try {
        Extend(names, ApplyFlags(directive.words, options));
      } catch (const host::UsageError& error) {
        throw expect::Failure(directive.position, error.what());
      }
    }
    if (directives.empty()) return options;
    std::vector<std::string> messages = FindIdleFlags(names, options, uses);
    if (!can_choose_target && std::ranges::count(names, "--to") != 0) {
      messages.push_back(NoEffect("--to", "it applies only to a file's expected errors"));
    }
    for (Diagnostic& warning : AsWarnings(messages, command_.options)) {
      if (!warned_.emplace(file.source.name, warning.message).second) continue;
      warning.file = file.source.name;
      warning.line = directives.front().position.line;
      warning.column = directives.front().position.column;
      survey_.warnings.push_back(std::move(warning));
    }
    return options;
  }

  void CheckCommandLine() {
    if (has_wrong_directives_) return;
    std::vector<std::string> messages = FindIdleFlags(command_.flags, command_.options, uses_);
    const auto check = [&](std::string_view flag, bool applies, std::string_view reason) {
      if (!applies && std::ranges::count(command_.flags, flag) != 0) {
        messages.push_back(NoEffect(flag, reason));
      }
    };
    const bool launches = std::ranges::count(cases_, Case::Kind::kRuns, &Case::kind) != 0;
    check("--update", !survey_.goldens.empty(), "no test has a golden");
    check("--update", !command_.launches_only || !survey_.tests_with_golden_values.empty(),
          "--launches-only leaves the goldens out");
    check("--driver", launches, "no test has a launch");
    check("--device", launches, "no test has a launch");
    check("--no-validation-layer", std::ranges::count(command_.drivers, "vulkan") != 0,
          "it applies only to the vulkan driver");
    Extend(survey_.warnings, AsWarnings(messages, command_.options));
  }

  const TestCommand& command_;
  std::span<const Case> cases_;
  expect::CaseSettings settings_;
  std::deque<TestFile> files_;
  std::vector<Use> uses_;
  std::set<std::pair<std::string, std::string>> goldens_;  // Identities of a source and golden.
  std::set<std::pair<std::string, std::string>> warned_;   // A file and a message.
  bool has_wrong_directives_ = false;
  TestSurvey survey_;
};

}  // namespace

TestSurvey SurveyTests(const TestCommand& command, std::span<const Case> cases) {
  return Surveyor(command, cases).Run();
}

}  // namespace refract::tool
