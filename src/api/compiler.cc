// The api folder implements the public interface in include/refract. Start at Compile in this file:
// it parses with front_end.h, and then back_end.h runs the steps of pipeline.h and a writer. The
// c_* files wrap the same calls for C.
#include "refract/compiler.h"

#include <absl/functional/function_ref.h>

#include <new>
#include <utility>

#include "api/back_end.h"
#include "api/declarations.h"
#include "api/front_end.h"
#include "api/pipeline.h"
#include "base/concat.h"
#include "passes/workarounds/doubles.h"
#include "passes/workarounds/workaround.h"
#include "platform/float_environment.h"
#include "platform/large_stack.h"

namespace refract {
namespace {

// Runs one call of the API, and turns any exception into a diagnostic. WGSL's limits let it run on
// the caller's stack. The other languages need a large stack, for Clang's recursion and the nesting
// that C allows.
Result Run(Language language, const Options& options, SourceSet& sources,
           absl::FunctionRef<Status(Diagnostics&, Result&)> work) {
  const platform::DefaultFloatEnvironment float_environment;
  Diagnostics diagnostics(sources);
  Result result;
  Status status = Status::kRejected;
  try {
    if (std::string unknown = workarounds::FindUnknownName(options.workarounds); !unknown.empty()) {
      diagnostics.Fatal({}, std::move(unknown));
      status = Status::kInvalidOptions;
    } else if (language == Language::kWgsl) {
      status = work(diagnostics, result);
    } else {
      platform::RunOnLargeStack([&] { status = work(diagnostics, result); });
    }
  } catch (const Refusal& refusal) {
    diagnostics.Fatal(refusal.span(), refusal.what());
  } catch (const std::bad_alloc&) {
    diagnostics.Fatal({}, "out of memory");
  } catch (const std::exception& fault) {
    diagnostics.Fatal({}, Concat("internal error, which is a fault in Refract: ", fault.what()));
  }
  if (status != Status::kOk) result = {.status = status};
  result.diagnostics = diagnostics.Take();
  return result;
}

Language LanguageOf(std::span<const Source> units) {
  return units.empty() ? Language::kOpenCl : units[0].language;
}

}  // namespace

Result Check(const Source& source, const Options& options) {
  SourceSet sources;
  return Run(source.language, options, sources, [&](Diagnostics& diagnostics, Result& /*result*/) {
    return CheckSource(source, EffectiveOptions(options, source.language), diagnostics);
  });
}

Result Compile(const Source& source, const Options& options) {
  return Compile({&source, 1}, options);
}

Result Compile(std::span<const Source> units, const Options& options) {
  SourceSet sources;
  return Run(LanguageOf(units), options, sources, [&](Diagnostics& diagnostics, Result& result) {
    Options effective = EffectiveOptions(options, LanguageOf(units));
    ParsedProgram program = {.needs_object = effective.target == Target::kObject};
    const Status status = ParseSources(units, effective, diagnostics, program);
    if (status != Status::kOk) return status;
    return GenerateCode(std::move(program), std::move(effective), diagnostics, result);
  });
}

struct Program::State {
  // The source to parse again if `program` does not suit a compile's options: the WGSL text, or an
  // object that holds all the OpenCL C.
  Source source() const {
    return is_wgsl() ? Source{Language::kWgsl, name, text}
                     : Source{Language::kObject, name, program.object};
  }
  bool is_wgsl() const { return program.object.empty(); }

  // Whether the front end would make the same `program` under those options.
  bool Suits(const Options& wanted) const {
    if (wanted.target == Target::kObject) return !is_wgsl();
    if (is_wgsl()) return wanted.safety == options.safety;
    return program.module && wanted.features == options.features &&
           workarounds::RemediesForDoubles(wanted) == workarounds::RemediesForDoubles(options);
  }

  // Copies the parts of `program` that the target needs.
  ParsedProgram CopyFor(Target target) const {
    if (target == Target::kObject) return {.object = program.object};
    return {.module = program.module, .kernels = program.kernels};
  }

  std::string name;
  std::string text;
  Options options;
  SourceSet sources;
  ParsedProgram program;
  Result result;
};

Program::Program(const Source& source, const Options& options) : Program({&source, 1}, options) {}

Program::Program(std::span<const Source> units, const Options& options) {
  const auto state = std::make_shared<State>();
  state->result = Run(
      LanguageOf(units), options, state->sources, [&](Diagnostics& diagnostics, Result& result) {
        state->options = EffectiveOptions(options, LanguageOf(units));
        const Status status = ParseSources(units, state->options, diagnostics, state->program);
        state->options.read_file = nullptr;  // Its captures may not outlive this call.
        if (status != Status::kOk) return status;

        state->name = units[0].name;
        if (state->is_wgsl()) state->text = units[0].text;
        if (state->program.module) result.reflection = Outline(*state->program.module);
        result.included_files = state->program.included_files;
        return status;
      });
  state_ = state;
}

const Result& Program::parsed() const { return state_->result; }

Result Program::Compile(const Options& options) const {
  if (!parsed().ok()) return parsed();
  SourceSet sources;
  const Source source = state_->source();
  return Run(source.language, options, sources, [&](Diagnostics& diagnostics, Result& result) {
    Options effective = EffectiveOptions(options, source.language);
    ParsedProgram program = {.needs_object = false};
    if (state_->Suits(effective)) {
      program = state_->CopyFor(effective.target);
      // SourceSet::Locate indexes a file's lines on first use, so each call needs its own copy.
      if (program.module) sources = state_->sources;
    } else {
      effective.opencl_options = {"-w"};  // The warnings are in parsed().
      const Status status = ParseSources({&source, 1}, effective, diagnostics, program);
      if (status != Status::kOk) return status;
    }
    program.included_files = parsed().included_files;
    effective.opencl_options = state_->options.opencl_options;
    return GenerateCode(std::move(program), std::move(effective), diagnostics, result);
  });
}

std::string_view Version() { return REFRACT_VERSION; }

}  // namespace refract
