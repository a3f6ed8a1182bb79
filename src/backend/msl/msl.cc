#include "backend/msl/msl.h"

#include "backend/c_family/legalize.h"
#include "backend/c_family/program_printer.h"
#include "backend/c_family/remove_pointer_lets.h"
#include "backend/common/bindings.h"
#include "backend/msl/add_global_offset.h"
#include "backend/msl/entry_points.h"
#include "backend/msl/expressions.h"
#include "backend/msl/reserved_names.h"
#include "backend/msl/slots.h"
#include "backend/msl/types.h"
#include "ir/op_table.h"
#include "ir/rewrite.h"
#include "passes/bound_loops.h"
#include "passes/clamp_indices.h"
#include "passes/clamp_texture_operands.h"
#include "passes/expand_ops.h"
#include "passes/preserve_padding.h"
#include "passes/resolve_generic_space.h"
#include "passes/split_wide_vectors.h"
#include "passes/zero_workgroup_memory.h"

namespace refract::msl {
namespace {

// Before it, discard_fragment ends the invocation, which spoils its neighbors' derivatives.
constexpr uint32_t kOldestVersion = 230;

bool IsNative(ir::Op op, const ir::Type& type) {
  if (op == ir::Op::kRem && type.of_signed()) return false;  // Undefined for a negative operand.
  return !ir::Spell(ir::Info(op).metal, type).empty();
}

// Metal's fma rounds once, as OpenCL's must. A vector that was split is an array by now.
bool HasBuiltin(const ir::Module& module, const ir::Function& function) {
  return module.names[function.opencl_builtin] == "fma" &&
         module.types[function.result_type].of_floats();
}

}  // namespace

Plan Legalize(ir::Module& module, const Options& options) {
  if (options.msl_version < kOldestVersion) Refuse({}, "MSL versions before 2.3 are not supported");
  Plan plan{.interface = DescribeInterface(module)};
  if (!options.bindings.empty()) PlaceBindings(module, options.bindings, plan.interface);
  RequireDistinctPlaces(module, plan.interface);
  REFRACT_RUN_PASS(passes::ResolveGenericSpace, module);
  REFRACT_RUN_PASS(passes::SplitWideVectors, module);
  REFRACT_RUN_PASS(c_family::RemovePointerLets, module);
  REFRACT_RUN_PASS(passes::BoundLoops, module);
  REFRACT_RUN_PASS(passes::ClampIndices, module);
  REFRACT_RUN_PASS(passes::ClampTextureOperands, module);
  REFRACT_RUN_PASS(passes::ZeroWorkgroupMemory, module);
  REFRACT_RUN_PASS(passes::PreservePadding, module);
  REFRACT_RUN_PASS(passes::ExpandOps, module, IsNative);
  REFRACT_RUN_PASS(AddGlobalOffset, module);
  c_family::FinishLegalizing(module, plan);
  return plan;
}

Output Write(ir::Module& module, Plan plan, const Options& options, SourceSet& sources) {
  Types types(module, plan.types, options.features);
  c_family::Context context(module, types, HasBuiltin, ReservationOf);
  Expressions expressions(context, options.msl_version);
  // A host that chooses slots may fill some that this shader leaves free, so stay out of its way.
  EntryPoints entry_points(
      context, expressions, plan,
      options.bindings.empty() ? SlotTables::End::kLowest : SlotTables::End::kHighest);
  Output output =
      c_family::PrintProgram(context, expressions, entry_points, plan, options, sources);
  output.code.insert(0, "#include <metal_stdlib>\nusing namespace metal;\n\n");
  return output;
}

}  // namespace refract::msl
