// The three kinds of check that a test file can ask for: diagnostics, goldens and runs. Each check
// may also throw a Failure.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "expect/case.h"
#include "expect/directives.h"
#include "host/source_file.h"
#include "runtime/device.h"

namespace refract::expect {

struct TestFile {
  host::SourceFile source;
  Directives directives;
  const CaseSettings& settings;
  std::vector<host::SourceFile> modules;  // Those that a `spirv` directive names.
  std::string variant;  // If empty, the file's first variant applies, if it has any.
  std::map<std::string, host::SourceFile> shaders;  // The files that launches name, by path.

  // Fills `directives`, `modules` and `shaders`.
  void ReadDirectives();
  // What is compiled: the first module, or else the file itself.
  const host::SourceFile& program() const { return modules.empty() ? source : modules.front(); }
  // Returns the file of each of the launch's stages.
  std::vector<const host::SourceFile*> ProgramsOf(const Run& run) const;
  // Returns the command line's options with the file's flags applied, then the variant's, and then
  // `more_flags`.
  Options OptionsWith(std::span<const Flags> more_flags = {}) const;
};

// Whether the extension is one of GLSL's, HLSL's or Slang's. Such a file can only hold directives.
bool IsForeignSource(const std::string& path);
host::SourceFile LoadTestSource(const std::string& path);

Outcome CheckDiagnostics(const TestFile& file);
Outcome CheckGolden(const TestFile& file, Target target);
Outcome CheckRuns(const TestFile& file, runtime::Device& device);

std::string GoldenPath(const std::string& source, Target target);
bool IsGoldenPath(const std::string& path);

}  // namespace refract::expect
