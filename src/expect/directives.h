// What the directives of a test file ask for. docs/expectations.md describes the format.
#pragma once

#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "expect/comparison.h"
#include "host/execution.h"
#include "refract/compiler.h"

namespace refract::expect {

// Where a directive starts.
struct Position {
  uint32_t line = 1;
  uint32_t column = 1;
};

// Reports a directive that is malformed, or whose expectation does not hold.
class Failure : public std::runtime_error {
 public:
  Failure(Position position, const std::string& message)
      : std::runtime_error(message), position_(position) {}
  Position position() const { return position_; }
  // Formats the failure as a diagnostic.
  std::string Format(const std::string& file) const;

 private:
  Position position_;
};

struct Flags {
  Position position;
  std::vector<std::string> words;
};

// One set of flags with which the file's launches are run, as a case of its own.
struct Variant {
  std::string name;
  Flags flags;
};

// In a texture's input, the names of earlier results may follow this.
inline constexpr std::string_view kPreviousParts = ":previous:";

struct Input {
  // Whether it needs the results of an earlier launch.
  bool TakesPrevious() const;

  Position position;
  std::string name;
  std::string text;
};

struct ExpectedValues {
  enum class Origin : uint8_t {
    kUser,    // A list or a file that the user worked out, which --update never touches.
    kGolden,  // A file that --update writes. `text` is "@FILE".
    kAgreed,  // What the first driver got.
  };

  Position position;
  std::string name;
  std::string text;
  Tolerance tolerance;
  Origin origin = Origin::kUser;
};

// A second name, under which later launches find what this one left in an argument.
struct Kept {
  Position position;
  std::string name;
  std::string argument;
};

// What `assert` or the sanitizer must report at a line of the source.
struct ExpectedFault {
  Position position;
  uint32_t line = 0;
  std::string text;
};

struct ExpectedLine {
  Position position;
  std::string text;
};

struct Run {
  Position position;
  std::string entry_point;
  host::Work work;
  std::vector<Flags> flags;
  std::vector<Input> inputs;
  std::vector<ExpectedValues> expected;
  std::vector<ExpectedLine> printed;
  std::vector<Kept> kept;
  std::vector<ExpectedFault> faults;
  std::vector<std::string> only_variants;  // If empty, every variant has this launch.

  bool IsIn(const std::string& variant) const;
};

struct ExpectedDiagnostic {
  Position position;
  Severity severity = Severity::kError;
  uint32_t line = 0;
  std::string text;
};

struct Directives {
  // The SPIR-V files that the directives are about: none, one, or a draw's two stages.
  Flags modules;
  std::vector<Flags> flags;
  std::vector<Variant> variants;
  FeatureSet required_features;
  std::map<std::string, std::string> skipped_drivers;  // Maps a driver to the reason.
  std::vector<Target> goldens;
  std::vector<ExpectedDiagnostic> diagnostics;
  std::vector<Run> runs;
};

// Throws a Failure for the first malformed directive, or if the file has directives but none of
// them checks anything.
Directives ParseDirectives(const Source& source);

// Returns the FILE of every "@FILE" in the directives, even if some directives are malformed.
std::vector<std::string> FindDataFiles(const Source& source);

}  // namespace refract::expect
