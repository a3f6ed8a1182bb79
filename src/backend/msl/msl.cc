#include "backend/msl/msl.h"

#include <utility>

#include "backend/c_family/hoist_constant_tables.h"
#include "backend/c_family/program_printer.h"
#include "backend/c_family/remove_pointer_lets.h"
#include "backend/c_family/wrap_signed_arithmetic.h"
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
#include "passes/narrow_integers.h"
#include "passes/preserve_padding.h"
#include "passes/remove_dead_code.h"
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
  REFRACT_RUN_PASS(passes::NarrowIntegers, module);
  REFRACT_RUN_PASS(c_family::WrapSignedArithmetic, module);
  REFRACT_RUN_PASS(c_family::HoistConstantTables, module);
  REFRACT_RUN_PASS(passes::RemoveDeadCode, module);
  REFRACT_RUN_PASS(c_family::PassArrayLengths, module, plan.buffer_sizes);

  c_family::FixLayouts(module, plan.types);
  c_family::PackVectors(module, plan.types);
  c_family::WrapArrays(module, plan.types);
  c_family::AllowPunning(module, plan.types);
  return plan;
}

Output Write(ir::Module& module, Plan plan, const Options& options, SourceSet& sources) {
  const c_family::Summaries summaries(module, HasBuiltin);
  Types types(module, plan.types, options.features);
  c_family::Context context(module, summaries, types, ReservationOf);
  Expressions expressions(context, options.msl_version);
  // A host that chooses slots may fill some that this shader leaves free, so stay out of its way.
  EntryPoints entry_points(
      context, expressions, plan,
      options.bindings.empty() ? SlotTables::End::kLowest : SlotTables::End::kHighest);

  Reflection& reflection = plan.interface.reflection;
  const std::string program = c_family::PrintProgram(context, expressions, entry_points, reflection,
                                                     options.source_lines ? &sources : nullptr);
  reflection.features = types.features();
  return {Concat("#include <metal_stdlib>\nusing namespace metal;\n\n", program),
          std::move(reflection)};
}

}  // namespace refract::msl
