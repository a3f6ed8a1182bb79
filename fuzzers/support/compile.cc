#include "support/compile.h"

#include <cstddef>
#include <optional>
#include <string>

#include "support/fuzzer.h"

namespace refract::fuzz {
namespace {

void ChooseOptions(size_t choice, Options& options) {
  if (!options.read_file) {
    options.read_file = [](const std::string& /*path*/) { return std::nullopt; };
  }
  options.opencl_options = {choice % 2 == 0 ? "-cl-std=CL3.0" : "-cl-std=CL1.2"};
  options.source_lines = choice % 3 == 0;
  if (choice % 5 == 0) options.pointers = PointerMode::kAddresses;
  if (choice % 7 == 0) options.features = {Feature::kImages};
  if (choice % 11 == 0) options.vulkan = VulkanVersion::k1_3;
  if (choice % 13 == 0) options.safety = {false, false, false, false};
}

std::string Messages(const Result& result) {
  std::string text;
  for (const Diagnostic& diagnostic : result.diagnostics) text += Format(diagnostic);
  return text;
}

void CheckDiagnostics(const Result& result) {
  bool has_error = false;
  for (const Diagnostic& diagnostic : result.diagnostics) {
    has_error |= diagnostic.severity == Severity::kError;
    if (diagnostic.code == DiagnosticCode::kInternalError) Found(Format(diagnostic));
  }
  const std::string messages = Messages(result);
  if (has_error == result.ok()) Found("the status and the diagnostics disagree:\n" + messages);
  ToJson(result.diagnostics);
}

void CompileForTarget(const Program& program, Options options) {
  const Result result = program.Compile(options);
  CheckDiagnostics(result);
  if (result.ok()) {
    ToJson(result.reflection, options.target);
  } else if (options.validate) {
    options.validate = false;
    if (program.Compile(options).ok()) Found("the output is not valid:\n" + Messages(result));
  }
}

}  // namespace

void CompileForEveryTarget(const Source& source, Options options) {
  const size_t choice = source.text.size();
  ChooseOptions(choice, options);
  const Program program(source, options);
  CheckDiagnostics(program.parsed());
  if (!program.parsed().ok()) return;

  for (const Override& declared : program.parsed().reflection.overrides) {
    if (!declared.has_default) options.overrides.push_back({declared.name, 1.0 + (choice % 4)});
  }
  for (const Target target : {Target::kSpirv, Target::kMsl, Target::kOpenCl}) {
    options.target = target;
    // Validating text output with Clang is far slower than writing it, so we do it only sometimes.
    options.validate = target == Target::kSpirv || choice % (target == Target::kMsl ? 23 : 17) == 0;
    CompileForTarget(program, options);
  }
}

}  // namespace refract::fuzz
