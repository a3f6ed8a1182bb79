// This folder implements `refract test`, which checks the //@ directives in shader sources
// (docs/expectations.md). Start here: FindCases turns files into cases, and RunCase runs one case.
// directives.h parses the directives, checks.h declares the checks, and suite.h runs many cases in
// child processes.
//
// One unit of a test run, which passes or fails independently of the others.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "refract/options.h"
#include "runtime/device.h"

namespace refract::expect {

struct Case {
  enum class Kind : uint8_t {
    kDirectives,   // Fails, and reports what is wrong with the file's directives.
    kDiagnostics,  // Checks the expected errors and warnings.
    kGolden,       // Checks the output for the target that `subject` names.
    kRuns,         // Runs every launch on the driver that `subject` names.
    kDriver,       // Only opens the driver and reports the device's name. Has no file.
    kNothing,      // Is skipped: the file was named but asks for no check.
    kBrokenLink,   // Fails if the link may have led to tests, and is skipped otherwise.
  };

  Kind kind = Kind::kRuns;
  std::string subject;
  std::string path;
  std::string variant;  // For kRuns, if the file has variants.

  // Names what is checked, such as "diagnostics", "golden msl", "vulkan" or "vulkan, small".
  std::string Title() const;
  // The path and the title, as reports show them.
  std::string Name() const;

  // Converts a case to and from a single argument for a child process's command line.
  std::string Encode() const;
  static Case Decode(std::string_view word);
};

struct Outcome {
  enum class Verdict : uint8_t { kPassed, kFailed, kSkipped, kUpdated };

  Verdict verdict = Verdict::kPassed;
  std::string details;
};

class Scratch;

struct CaseSettings {
  Options options;
  runtime::DeviceRequest device;
  bool update_goldens = false;
  // Applies the flags of an `options` directive to the options, or throws a UsageError.
  std::function<void(const std::vector<std::string>&, Options&)> apply_flags;
  // Throws a UsageError if a failed case is not allowed to write a picture to the given path.
  std::function<void(const std::string&)> require_writable;
  const Scratch* scratch = nullptr;  // Null if the run needs none.
};

// Whether the path names a .wgsl, .wesl, .cl or .metal file that is not a golden (an expected
// output), or a source in another language that has a `spirv` directive.
bool IsTestSource(const std::string& path);

// Finds the cases in the given files, and in the files below the given folders.
std::vector<Case> FindCases(const std::vector<std::string>& paths,
                            const std::vector<std::string>& drivers);

// Runs the case in this process.
Outcome RunCase(const Case& test_case, const CaseSettings& settings);

}  // namespace refract::expect
