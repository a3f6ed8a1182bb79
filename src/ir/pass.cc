#include "ir/pass.h"

#include <bit>
#include <string>

#include "base/concat.h"
#include "base/diagnostics.h"
#include "base/work.h"
#include "ir/validator.h"

namespace refract::ir {
namespace {

std::string BrokenContract(std::string_view who, Properties offending) {
  return Concat("broken contract: ", who, " cannot take ", Describe(offending));
}

// What a module may have after the pass.
Properties After(const Pass& pass, Properties before) {
  return (before & ~pass.clears) | pass.adds;
}

// Says why a module may have `property` before the step at `position`. The pass that is out of
// place is often not the one that cannot take the property, so this names the others.
std::string Explain(const Pipeline& pipeline, size_t position, Properties property) {
  std::string cause = "no earlier pass clears that";
  Properties properties = pipeline.takes;
  for (const Step& step : pipeline.steps.first(position)) {
    if ((step.pass.adds & ~properties & property) != 0)
      cause = Concat(step.pass.name, " adds that");
    properties = After(step.pass, properties);
  }
  for (const Step& step : pipeline.steps.subspan(position)) {
    if ((step.pass.clears & property) != 0) {
      return Concat(cause, ", and ", step.pass.name, " clears it too late");
    }
  }
  return cause;
}

void RequireNone(Properties offending, std::string_view who, const Pipeline& pipeline,
                 size_t position) {
  if (offending == 0) return;
  const Properties first = Properties{1} << std::countr_zero(offending);
  InternalError(Concat(BrokenContract(who, first), "; ", Explain(pipeline, position, first)));
}

}  // namespace

void RunMissingPass(Module& /*module*/) {
  InternalError("a shader needs a pass for kernels, which this build leaves out");
}

void CheckOrder(const Pipeline& pipeline) {
  Properties properties = pipeline.takes;
  for (size_t position = 0; position < pipeline.steps.size(); ++position) {
    const Pass& pass = pipeline.steps[position].pass;
    RequireNone(properties & pass.needs_no, pass.name, pipeline, position);
    properties = After(pass, properties);
  }
  RequireNone(properties & pipeline.leaves_no, pipeline.name, pipeline, pipeline.steps.size());
}

void Run(const Pipeline& pipeline, Module& module, const Options& options,
         Diagnostics& diagnostics) {
  CheckOrder(pipeline);
  for (const Step& step : pipeline.steps) {
    if (diagnostics.has_errors()) return;
    if (step.condition && !step.condition(module, options)) continue;
    Run(step.pass, module, options, diagnostics);
  }
}

void Run(const Pass& pass, Module& module, const Options& options, Diagnostics& diagnostics) {
  if (pass.clears != 0 && (module.properties & pass.clears) == 0) return;
  if (pass.skips_shaders && (module.properties & kKernels) == 0) return;
  SpendWork(module.functions.size());  // A pass at least looks at each function.
  if (const Properties offending = module.properties & pass.needs_no) {
    InternalError(BrokenContract(pass.name, offending));
  }
  module.properties = After(pass, module.properties);
  if (const auto* run = std::get_if<0>(&pass.run)) (*run)(module);
  if (const auto* run = std::get_if<1>(&pass.run)) (*run)(module, options);
  if (const auto* run = std::get_if<2>(&pass.run)) (*run)(module, options, diagnostics);
  if (kDebugBuild && !diagnostics.has_errors()) CheckValid(module, pass.name);
}

void CheckValid(Module& module, std::string_view stage) {
  const WorkMeter::Scope unmetered(nullptr);  // A budget must go as far in a debug build.
  const std::string fault = Validate(module);
  if (!fault.empty()) InternalError(Concat("invalid IR after ", stage, ": ", fault));
  if (const Properties denied = FindProperties(module) & ~module.properties) {
    InternalError(Concat("broken contract: ", stage, " left ", Describe(denied)));
  }
}

}  // namespace refract::ir
