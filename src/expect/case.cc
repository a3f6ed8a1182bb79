#include "expect/case.h"

#include <algorithm>
#include <array>

#include "base/concat.h"
#include "base/language.h"
#include "expect/checks.h"
#include "expect/directives.h"
#include "host/errors.h"
#include "host/source_file.h"
#include "host/text.h"
#include "platform/files.h"
#include "runtime/drivers/drivers.h"

namespace refract::expect {
namespace {

using Kind = Case::Kind;
using Verdict = Outcome::Verdict;

// In the order of Case::Kind.
constexpr auto kKindNames = std::to_array<std::string_view>(
    {"directives", "diagnostics", "golden", "runs", "driver", "nothing to check", "link"});

std::string_view NameOf(Kind kind) { return kKindNames[static_cast<size_t>(kind)]; }

// Emacs locks a file that is being edited with a dangling link called ".#NAME", which we ignore.
bool IsBrokenLink(const std::string& path) {
  return !platform::Exists(path) && !platform::StemOf(path).starts_with(".#");
}

Outcome ReportBrokenLink(const std::string& path) {
  const bool may_hide_tests = IsTestSource(path) || platform::LowerCaseExtensionOf(path).empty();
  return {may_hide_tests ? Verdict::kFailed : Verdict::kSkipped,
          Concat("the link leads to '", platform::FollowLinks(path), "', which cannot be found")};
}

void AddCasesOfFile(const std::string& path, const std::vector<std::string>& drivers,
                    std::vector<Case>& cases) {
  Directives directives;
  try {
    directives = ParseDirectives(LoadTestSource(path).source());
  } catch (const Failure&) {
    cases.push_back({Kind::kDirectives, "", path});
  }
  if (!directives.diagnostics.empty()) cases.push_back({Kind::kDiagnostics, "", path});
  for (const Target target : directives.goldens) {
    cases.push_back({Kind::kGolden, std::string(host::NameOf(target).name), path});
  }
  if (directives.runs.empty()) return;
  if (directives.variants.empty()) directives.variants.emplace_back();
  for (const Variant& variant : directives.variants) {
    for (const std::string& driver : drivers)
      cases.push_back({Kind::kRuns, driver, path, variant.name});
  }
}

std::unique_ptr<runtime::Device> OpenDevice(const Case& test_case, const CaseSettings& settings) {
  const runtime::Driver* driver = runtime::FindDriver(test_case.subject);
  if (driver == nullptr)
    throw host::UsageError(Concat("unknown driver '", test_case.subject, '\''));
  return driver->open(settings.device);
}

Outcome RunOrThrow(const Case& test_case, const CaseSettings& settings) {
  if (test_case.kind == Kind::kDriver) {
    return {Verdict::kPassed, OpenDevice(test_case, settings)->info().name};
  }
  if (test_case.kind == Kind::kBrokenLink) return ReportBrokenLink(test_case.path);
  if (test_case.kind == Kind::kNothing && IsForeignSource(test_case.path) &&
      !IsTestSource(test_case.path)) {
    return {Verdict::kSkipped, "no '//@ spirv' directive names the module to test"};
  }
  if (test_case.kind == Kind::kNothing) {
    return {Verdict::kSkipped, platform::IsFolder(test_case.path) || IsTestSource(test_case.path)
                                   ? "no //@ directive asks for a launch, a golden or a diagnostic"
                                   : "it is not a .wgsl, .wesl, .cl or .metal source"};
  }
  TestFile file = {
      .source = LoadTestSource(test_case.path), .settings = settings, .variant = test_case.variant};
  file.ReadDirectives();
  if (test_case.kind == Kind::kDiagnostics) return CheckDiagnostics(file);
  if (test_case.kind == Kind::kGolden) {
    return CheckGolden(file, host::ParseTarget(test_case.subject));
  }
  if (test_case.kind == Kind::kDirectives) return {};

  const auto skip = file.directives.skipped_drivers.find(test_case.subject);
  if (skip != file.directives.skipped_drivers.end()) return {Verdict::kSkipped, skip->second};
  return CheckRuns(file, *OpenDevice(test_case, settings));
}

}  // namespace

std::string Case::Title() const {
  if (kind == Kind::kRuns) return Concat(subject, variant.empty() ? "" : ", ", variant);
  return Concat(NameOf(kind), subject.empty() ? "" : " ", subject);
}

std::string Case::Name() const { return Concat(path, " (", Title(), ')'); }

std::string Case::Encode() const {
  return Concat(NameOf(kind), ':', subject, ':', variant, ':', path);
}

Case Case::Decode(std::string_view word) {
  const auto name = std::ranges::find(kKindNames, host::TakeUntil(word, ':'));
  if (name == kKindNames.end()) throw host::UsageError("unknown kind of case");
  const std::string_view subject = host::TakeUntil(word, ':');
  const std::string_view variant = host::TakeUntil(word, ':');
  return {static_cast<Kind>(name - kKindNames.begin()), std::string(subject), std::string(word),
          std::string(variant)};
}

bool IsTestSource(const std::string& path) {
  if (IsForeignSource(path)) {
    return platform::IsRegularFile(path) &&
           host::ReadInputFile(path).find("//@ spirv") != std::string::npos;
  }
  const std::optional<Language> language = host::LanguageOfPath(path);
  return language && language != Language::kObject && !IsGoldenPath(path);
}

std::vector<Case> FindCases(const std::vector<std::string>& paths,
                            const std::vector<std::string>& drivers) {
  std::vector<Case> cases;
  for (const std::string& path : paths) {
    const size_t earlier = cases.size();
    if (platform::IsFolder(path)) {
      for (const std::string& file : platform::ListFiles(path)) {
        if (IsBrokenLink(file)) cases.push_back({Kind::kBrokenLink, "", file});
        if (IsTestSource(file) && platform::Exists(file)) AddCasesOfFile(file, drivers, cases);
      }
    } else if (!platform::Exists(path)) {
      platform::Fail("read", path);
    } else if (IsTestSource(path)) {
      AddCasesOfFile(path, drivers, cases);
    }
    if (cases.size() == earlier) cases.push_back({Kind::kNothing, "", path});
  }
  return cases;
}

Outcome RunCase(const Case& test_case, const CaseSettings& settings) {
  try {
    return RunOrThrow(test_case, settings);
  } catch (const Failure& failure) {
    return {Verdict::kFailed, failure.Format(test_case.path)};
  } catch (const std::exception& error) {
    return {Verdict::kFailed, error.what()};
  }
}

}  // namespace refract::expect
