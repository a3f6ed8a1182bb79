// One unit of a test run, which passes or fails alone.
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
    kDirectives,   // Fails, and says what is wrong with them.
    kDiagnostics,  // The expected errors and warnings.
    kGolden,       // The output for the target that `subject` names.
    kRuns,         // Every launch, on the driver that `subject` names.
    kDriver,       // Only opens that driver, and gives the device's name. It has no file.
    kNothing,      // Is skipped, and says why: the file was named, but asks for no check.
    kBrokenLink,   // Fails if the link may have led to tests, and is skipped otherwise.
  };

  Kind kind = Kind::kRuns;
  std::string subject;
  std::string path;

  // What is checked: "diagnostics", "golden msl", "vulkan".
  std::string Title() const;

  // To and from one word of a child process's command line.
  std::string Encode() const;
  static Case Decode(std::string_view word);
};

struct Outcome {
  enum class Verdict : uint8_t { kPassed, kFailed, kSkipped, kUpdated };

  Verdict verdict = Verdict::kPassed;
  std::string details;
};

struct CaseSettings {
  Options options;
  runtime::DeviceRequest device;
  bool update_goldens = false;
  // Changes the options as the words of an `options` directive say, or throws a UsageError.
  std::function<void(const std::vector<std::string>&, Options&)> apply_flags;
  // Throws a UsageError if a failed case must not leave a picture at that path.
  std::function<void(const std::string&)> require_writable;
};

// Whether it is named as a .wgsl or .cl file, and is no golden.
bool IsTestSource(const std::string& path);

// The cases of the files at `paths`, and of those in the folders at `paths`.
std::vector<Case> FindCases(const std::vector<std::string>& paths,
                            const std::vector<std::string>& drivers);

// Runs the case in this process.
Outcome RunCase(const Case& test_case, const CaseSettings& settings);

}  // namespace refract::expect
