#include <vector>

#include "ir/op_table.h"
#include "ir/rewrite.h"
#include "passes/bound_loops.h"
#include "passes/clamp_indices.h"
#include "passes/expand_ops.h"
#include "passes/pass_hidden_buffers.h"
#include "passes/pass_image_formats.h"
#include "passes/preserve_padding.h"
#include "passes/program_variables.h"
#include "passes/remove_dead_code.h"
#include "passes/substitute_overrides.h"
#include "passes/zero_workgroup_memory.h"
#include "support/pass_files.h"

namespace refract::test {
namespace {

void ExpandForSpirv(ir::Module& module) {
  passes::ExpandOps(module, [](ir::Op op, const ir::Type& type) {
    return static_cast<bool>(ir::Spell(ir::Info(op).spirv, type));
  });
}

// The override called `given` is 3.
void SubstituteOverrides(ir::Module& module) {
  SourceSet sources;
  sources.Add("", std::string(10000, ' '));  // Somewhere for the module's spans to point.
  Diagnostics diagnostics(sources);
  passes::SubstituteOverrides(module, std::vector<OverrideValue>{{"given", 3}}, diagnostics);
  if (diagnostics.has_errors()) Refuse({}, diagnostics.Take()[0].message);
}

void MoveProgramVariables(ir::Module& module) {
  passes::MakeUnwrittenVariablesConstant(module);
  passes::GatherProgramVariables(module);
  ir::Prune(module);
  passes::PassHiddenBuffers(module);
}

const PassFiles kBoundLoops("bound_loops", passes::BoundLoops);
const PassFiles kClampIndices("clamp_indices", passes::ClampIndices);
const PassFiles kExpandOps("expand_ops", ExpandForSpirv);
const PassFiles kPassImageFormats("pass_image_formats", passes::PassImageFormats);
const PassFiles kProgramVariables("program_variables", MoveProgramVariables);
const PassFiles kPreservePadding("preserve_padding", passes::PreservePadding);
const PassFiles kRemoveDeadCode("remove_dead_code", passes::RemoveDeadCode);
const PassFiles kSubstituteOverrides("substitute_overrides", SubstituteOverrides);
const PassFiles kZeroWorkgroupMemory("zero_workgroup_memory", passes::ZeroWorkgroupMemory);

}  // namespace
}  // namespace refract::test
