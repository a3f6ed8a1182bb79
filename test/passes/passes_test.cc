// The passes of src/passes. A back end's own are tested in its folder.
#include <functional>
#include <vector>

#include "ir/rewrite.h"
#include "passes/kernel/pass_hidden_buffers.h"
#include "passes/kernel/pass_image_formats.h"
#include "passes/kernel/program_variables.h"
#include "passes/kernel/split_wide_barriers.h"
#include "passes/legalize/emulate_int64.h"
#include "passes/legalize/expand_ops.h"
#include "passes/legalize/split_wide_vectors.h"
#include "passes/legalize/widen_narrow_integers.h"
#include "passes/legalize/wrap_signed_arithmetic.h"
#include "passes/optimize/fold_constants.h"
#include "passes/optimize/narrow_integers.h"
#include "passes/optimize/promote_locals.h"
#include "passes/optimize/remove_dead_code.h"
#include "passes/pointers/resolve_generic_space.h"
#include "passes/pointers/resolve_pointers.h"
#include "passes/pointers/specialize_pointer_parameters.h"
#include "passes/safety/bound_loops.h"
#include "passes/safety/clamp_indices.h"
#include "passes/safety/clamp_texture_operands.h"
#include "passes/safety/preserve_padding.h"
#include "passes/safety/zero_workgroup_memory.h"
#include "passes/shader/substitute_overrides.h"
#include "support/pass_files.h"

namespace refract::test {
namespace {

// The target has the ops that have no expansion, and an unsigned remainder.
void ExpandForSmallTarget(ir::Module& module) {
  passes::ExpandOps(module, [](ir::Op op, const ir::Type& type) {
    return op == ir::Op::kRem && type.of_unsigned();
  });
}

// The override called `given` is 3.
void SubstituteOverrides(ir::Module& module) {
  SourceSet sources;
  sources.Add("", std::string(10000, ' '));  // Somewhere for the module's spans to point.
  Diagnostics diagnostics(sources);
  passes::SubstituteOverrides(module, {.overrides = {{"given", 3}}}, diagnostics);
  if (diagnostics.has_errors()) Refuse({}, diagnostics.Take()[0].message);
}

void MoveProgramVariables(ir::Module& module) {
  passes::MakeUnwrittenVariablesConstant(module);
  passes::GatherProgramVariables(module);
  ir::Prune(module);
  passes::PassHiddenBuffers(module);
}

using Pass = std::function<void(ir::Module&)>;

// For the passes that leave their litter to others.
Pass Tidied(const Pass& pass) {
  return [pass](ir::Module& module) {
    pass(module);
    passes::FoldConstants(module);
    passes::RemoveDeadCode(module);
  };
}

Pass ResolvePointersWith(passes::PointerOptions options) {
  return Tidied(
      [options](ir::Module& module) { passes::PointerResolver(module, options).Rewrite(); });
}

const PassFiles kPasses[] = {
    {"bound_loops", passes::BoundLoops},
    {"clamp_indices", passes::ClampIndices},
    {"clamp_texture_operands", passes::ClampTextureOperands},
    {"emulate_int64", Tidied(passes::EmulateInt64)},
    {"expand_ops", ExpandForSmallTarget},
    {"fold_constants", passes::FoldConstants},
    {"narrow_integers", Tidied(passes::NarrowIntegers)},
    {"pass_image_formats", passes::PassImageFormats},
    {"preserve_padding", passes::PreservePadding},
    {"program_variables", MoveProgramVariables},
    {"promote_locals", passes::PromoteLocals},
    {"remove_dead_code", passes::RemoveDeadCode},
    {"resolve_generic_space", passes::ResolveGenericSpace},
    {"resolve_pointers", ResolvePointersWith({})},
    {"resolve_pointers_past_budget", ResolvePointersWith({.budget = 0})},
    {"resolve_pointers_to_words", ResolvePointersWith({.features = {}})},
    {"specialize_pointer_parameters", passes::SpecializePointerParameters},
    {"split_wide_barriers", passes::SplitWideBarriers},
    {"split_wide_vectors", passes::SplitWideVectors},
    {"substitute_overrides", SubstituteOverrides},
    {"widen_narrow_integers",
     Tidied([](ir::Module& module) { passes::WidenNarrowIntegers(module, {.features = {}}); })},
    {"wrap_signed_arithmetic", passes::WrapSignedArithmetic},
    {"zero_workgroup_memory", passes::ZeroWorkgroupMemory},
};

}  // namespace
}  // namespace refract::test
