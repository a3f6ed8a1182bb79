// The api folder implements the public interface in include/refract. Start at Compile in this file:
// it parses with front_end.h, and then back_end.h runs the steps of pipeline.h and a writer. The
// c_* files wrap the same calls for C.
#include "refract/compiler.h"

#include <absl/functional/function_ref.h>

#include <exception>
#include <utility>

#include "api/back_end.h"
#include "api/check_overrides.h"
#include "api/front_end.h"
#include "api/line_order.h"
#include "api/outline.h"
#include "api/pipeline.h"
#include "base/concat.h"
#include "base/error.h"
#include "base/language.h"
#include "base/work.h"
#include "frontend/wesl/frontend.h"
#include "passes/workarounds/doubles.h"
#include "passes/workarounds/workaround.h"
#include "platform/float_environment.h"
#include "platform/large_stack.h"

namespace refract {
namespace {

// The word after one of these is its value, whatever it looks like.
bool TakesValue(std::string_view word) { return word == "-D" || word == "-U" || word == "-I"; }

// Combines Options::warnings with -w and -Werror. No other code gives those two words a meaning.
Warnings ChooseWarnings(Warnings chosen, std::span<const std::string> words) {
  for (size_t at = 0; at < words.size() && chosen != Warnings::kOff; ++at) {
    if (words[at] == "-w") chosen = Warnings::kOff;
    if (words[at] == "-Werror") chosen = Warnings::kAsErrors;
    if (TakesValue(words[at])) ++at;
  }
  return chosen;
}

// A level among OpenCL's build options overrules Options::optimization, and the last one counts.
Optimization ChooseOptimization(Optimization chosen, std::span<const std::string> words) {
  for (size_t at = 0; at < words.size(); ++at) {
    if (words[at] == "-O0" || words[at] == "-cl-opt-disable") chosen = Optimization::kNone;
    if (words[at] == "-O1") chosen = Optimization::kDefault;
    if (words[at] == "-O2") chosen = Optimization::kFull;
    if (TakesValue(words[at])) ++at;
  }
  return chosen;
}

uint32_t TargetVersion(Target target, VulkanVersion vulkan, const Reflection& reflection) {
  if (target == Target::kHlsl) return 10 * reflection.hlsl.shader_model;
  if (target == Target::kGlsl) return reflection.glsl.version;
  const bool is_vulkan = target == Target::kSpirv || target == Target::kSpirvAssembly;
  return is_vulkan ? 110 + (10 * static_cast<uint32_t>(vulkan)) : reflection.msl.version;
}

// Returns the name of the target, if it has no doubles but could demote those of the source.
std::string_view TargetWithoutDoubles(const Options& options, Language language) {
  if (options.target == Target::kMsl) return "Metal";
  if (language != Language::kOpenCl) return {};
  if (options.target == Target::kWgsl) return "WGSL";
  const bool is_es = options.target == Target::kGlsl && options.glsl_version != GlslVersion::k450;
  return is_es ? "GLSL ES" : "";
}

// Clang's errors speak only of the extension cl_khr_fp64, which does not tell the user what to do.
void ExplainLackOfDoubles(std::string_view target, std::vector<Diagnostic>& diagnostics) {
  for (Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.severity != Severity::kError ||
        diagnostic.code != DiagnosticCode::kMissingFeature ||
        diagnostic.detail != FeatureName(Feature::kFp64))
      continue;
    Append(diagnostic.message, "; ", target,
           " has no 'double', but an option demotes it to 'float'");
  }
}

// Runs one call of the API, and turns any exception into a diagnostic. `work` gets the effective
// options. WGSL's limits let it and WESL run on the caller's stack. The other languages need a
// large stack, for Clang's recursion and the nesting that C allows.
Result Run(Language language, const Options& options, SourceSet& sources,
           absl::FunctionRef<Status(Options, Diagnostics&, Result&)> work) {
  const platform::DefaultFloatEnvironment float_environment;
  WorkMeter meter(options.work_budget, options.cancel);
  const WorkMeter::Scope metered(&meter);
  Diagnostics diagnostics(sources);
  Result result;
  Status status = Status::kOk;
  try {
    if (const std::string unknown = workarounds::FindUnknownName(options.workarounds);
        !unknown.empty()) {
      Refuse(DiagnosticCode::kInvalidOptions, {}, unknown);
    }
    SpendWork(1);  // A call that is already cancelled ends here.
    Options effective = EffectiveOptions(options, language);
    effective.warnings = ChooseWarnings(options.warnings, options.opencl_options);
    effective.optimization = ChooseOptimization(options.optimization, options.opencl_options);
    diagnostics.set_warnings(effective.warnings);
    const VulkanVersion vulkan = *effective.vulkan;
    const auto run = [&] { status = work(std::move(effective), diagnostics, result); };
    IsWgslOrWesl(language) ? run() : platform::RunOnLargeStack(run);
    if (!result.code.empty()) {
      result.target_version = TargetVersion(options.target, vulkan, result.reflection);
    }
  } catch (const std::exception&) {
    status = diagnostics.RecordCurrentException();
  }
  if (status != Status::kOk) result = {.status = status};
  result.target = options.target;
  result.diagnostics = diagnostics.Take();
  if (IsWgslOrWesl(language)) SortIntoLineOrder(result.diagnostics);
  if (const std::string_view target = TargetWithoutDoubles(options, language); !target.empty())
    ExplainLackOfDoubles(target, result.diagnostics);
  return result;
}

Language LanguageOf(std::span<const Source> units) {
  return units.empty() ? Language::kOpenCl : units[0].language;
}

}  // namespace

Result Check(const Source& source, const Options& options) {
  SourceSet sources;
  return Run(source.language, options, sources,
             [&](const Options& effective, Diagnostics& diagnostics, Result& /*result*/) {
               return CheckSource(source, effective, diagnostics);
             });
}

Result Compile(const Source& source, const Options& options) {
  return Compile({&source, 1}, options);
}

Result Compile(std::span<const Source> units, const Options& options) {
  SourceSet sources;
  return Run(LanguageOf(units), options, sources,
             [&](Options effective, Diagnostics& diagnostics, Result& result) {
               ParsedProgram program = {.needs_object = effective.target == Target::kObject};
               const Status status = ParseSources(units, effective, diagnostics, program);
               if (status != Status::kOk) return status;
               return GenerateCode(std::move(program), std::move(effective), diagnostics, result);
             });
}

struct Program::State {
  // What a call does with the parsed program.
  using Finish = absl::FunctionRef<Status(ParsedProgram, Options, Diagnostics&, Result&)>;

  // The source to parse again if `program` does not suit a compile's options: the WGSL text, or an
  // object that holds all the OpenCL C.
  Source source() const {
    return has_text() ? Source{language, name, text}
                      : Source{Language::kObject, name, program.object};
  }
  bool has_text() const { return language == Language::kWgsl || language == Language::kSpirv; }

  // Whether the front end would make the same `program` under those options.
  bool Suits(const Options& wanted) const {
    // The SPIR-V reader applies the entry point and the overrides, so it runs for each compile.
    if (language == Language::kSpirv) return false;
    if (wanted.target == Target::kObject) return !has_text();
    if (language == Language::kWgsl) {
      return wanted.safety == options.safety && wanted.extensions == options.extensions &&
             wanted.binding_array_sizes == options.binding_array_sizes;
    }
    return program.module && wanted.features == options.features &&
           workarounds::RemediesForDoubles(wanted) == workarounds::RemediesForDoubles(options);
  }

  // Copies the parts of `program` that the target needs.
  ParsedProgram CopyFor(Target target) const {
    if (target == Target::kObject) return {.object = program.object};
    return {.module = program.module, .kernels = program.kernels};
  }

  Status Parse(std::span<const Source> units, Diagnostics& diagnostics, Result& out) {
    if (LanguageOf(units) != Language::kWesl) {
      const Status status = ParseSources(units, options, diagnostics, program);
      if (status == Status::kOk && program.module)
        out.reflection = Outline(*program.module, {}, sources);
      return status;
    }
    RefuseMisuse(units, options.target);
    variants = wesl::Variants::Read(units[0], options, diagnostics);
    if (!variants) return Status::kRejected;
    program.included_files = variants->files_read();
    out.reflection = OutlineOwnVariant();
    return Status::kOk;
  }

  // WESL need not be valid until a compile adds its definitions, so errors only leave this empty.
  Reflection OutlineOwnVariant() const {
    SourceSet copy = sources;
    Diagnostics unreported(copy);
    try {
      std::optional<ir::Module> module = variants->Lower({}, unreported);
      return module ? Outline(*module, {}, copy) : Reflection();
    } catch (const Refusal&) {
      return {};
    }
  }

  Result UseVariant(const Options& wanted, Finish finish) const {
    SourceSet copy = sources;
    const Source unit = {Language::kWesl, name, ""};
    return Run(unit.language, wanted, copy,
               [&](Options effective, Diagnostics& diagnostics, Result& out) {
                 RefuseMisuse({&unit, 1}, effective.target);
                 ParsedProgram variant = {.module = variants->Lower(effective, diagnostics),
                                          .included_files = program.included_files};
                 if (!variant.module) return Status::kRejected;
                 return finish(std::move(variant), std::move(effective), diagnostics, out);
               });
  }

  Result Use(const Options& wanted, Finish finish) const;

  Language language = Language::kWgsl;
  std::string name;
  std::string text;
  Options options;
  SourceSet sources;
  ParsedProgram program;
  std::optional<wesl::Variants> variants;  // Only for WESL.
  Result result;
};

Program::Program(const Source& source, const Options& options) : Program({&source, 1}, options) {}

Program::Program(std::span<const Source> units, const Options& options) {
  const auto state = std::make_shared<State>();
  state->result = Run(LanguageOf(units), options, state->sources,
                      [&](Options effective, Diagnostics& diagnostics, Result& result) {
                        state->options = std::move(effective);
                        const Status status = state->Parse(units, diagnostics, result);
                        // The flag, and what the function captures, need not outlive this call.
                        state->options.read_file = nullptr;
                        state->options.cancel = nullptr;
                        if (status != Status::kOk) return status;

                        state->name = units[0].name;
                        state->language = units[0].language;
                        if (state->has_text()) state->text = units[0].text;
                        result.included_files = state->program.included_files;
                        return status;
                      });
  state_ = state;
}

const Result& Program::parsed() const { return state_->result; }

Result Program::State::Use(const Options& wanted, Finish finish) const {
  if (!result.ok()) return result;
  if (variants) return UseVariant(wanted, finish);
  SourceSet used_sources;
  const Source unit = source();
  return Run(unit.language, wanted, used_sources,
             [&](Options effective, Diagnostics& diagnostics, Result& out) {
               effective.opencl_options = options.opencl_options;
               effective.optimization =
                   ChooseOptimization(wanted.optimization, effective.opencl_options);
               const Warnings warnings = ChooseWarnings(wanted.warnings, effective.opencl_options);
               ParsedProgram copy = {.needs_object = false};
               if (Suits(effective)) {
                 copy = CopyFor(effective.target);
                 // SourceSet::Locate indexes a file's lines on first use, so each call needs its
                 // own copy.
                 if (copy.module) used_sources = sources;
               } else {
                 diagnostics.set_warnings(Warnings::kOff);  // The warnings are in parsed().
                 const Status status = ParseSources({&unit, 1}, effective, diagnostics, copy);
                 if (status != Status::kOk) return status;
               }
               copy.included_files = result.included_files;
               diagnostics.set_warnings(warnings);
               return finish(std::move(copy), std::move(effective), diagnostics, out);
             });
}

Result Program::Compile(const Options& options) const { return state_->Use(options, GenerateCode); }

Result Program::CheckOverrides(const Options& options, const Reflection* kept) const {
  return state_->Use(
      OptionsForCheck(options, kept),
      [&](ParsedProgram program, const Options& effective, Diagnostics& diagnostics, Result& out) {
        return refract::CheckOverrides(std::move(program), effective, kept, diagnostics, out);
      });
}

std::string_view Version() { return REFRACT_VERSION_TEXT; }

}  // namespace refract
