#include "backend/opencl/opencl.h"

#include <array>
#include <utility>

#include "backend/c_family/hoist_constant_tables.h"
#include "backend/c_family/legalize.h"
#include "backend/c_family/program_printer.h"
#include "backend/c_family/remove_pointer_lets.h"
#include "backend/opencl/define_tables_by_words.h"
#include "backend/opencl/expressions.h"
#include "backend/opencl/kernels.h"
#include "backend/opencl/reserved_names.h"
#include "backend/opencl/types.h"
#include "ir/op_table.h"
#include "ir/rewrite.h"
#include "passes/bound_loops.h"
#include "passes/clamp_indices.h"
#include "passes/expand_ops.h"
#include "passes/preserve_padding.h"
#include "passes/resolve_generic_space.h"
#include "passes/zero_workgroup_memory.h"

namespace refract::opencl {
namespace {

using ir::Op;

bool IsNative(Op op, const ir::Type& type) {
  // Their expansions compute in half, which is optional. Storing one is not.
  constexpr ir::OpSet kHalfStorage = {Op::kPack2x16Float, Op::kUnpack2x16Float, Op::kQuantizeToF16};
  return kHalfStorage.Has(op) || !ir::Spell(ir::Info(op).opencl, type).empty();
}

bool HasBuiltin(const ir::Module& /*module*/, const ir::Function& /*function*/) { return true; }

std::string EnableExtensions(const Types& types) {
  constexpr auto kExtensions = std::to_array<std::pair<Feature, std::string_view>>(
      {{Feature::kFp16, "cl_khr_fp16"},
       {Feature::kFp64, "cl_khr_fp64"},
       {Feature::kInt64Atomics, "cl_khr_int64_base_atomics"},
       {Feature::kInt64Atomics, "cl_khr_int64_extended_atomics"}});
  std::string text;
  const auto enable = [&](std::string_view extension) {
    Append(text, "#pragma OPENCL EXTENSION ", extension, " : enable\n");
  };
  for (const auto& [feature, extension] : kExtensions) {
    if (types.features().Has(feature)) enable(extension);
  }
  if (types.writes_3d_images()) enable("cl_khr_3d_image_writes");
  return text.empty() ? text : text + '\n';
}

}  // namespace

Plan Legalize(ir::Module& module, const Options& /*options*/) {
  RefuseGraphics(module);
  Plan plan{.interface = DescribeInterface(module)};
  REFRACT_RUN_PASS(passes::ResolveGenericSpace, module);
  REFRACT_RUN_PASS(c_family::RemovePointerLets, module);
  REFRACT_RUN_PASS(passes::BoundLoops, module);
  REFRACT_RUN_PASS(passes::ClampIndices, module);
  REFRACT_RUN_PASS(passes::ZeroWorkgroupMemory, module);
  REFRACT_RUN_PASS(passes::PreservePadding, module);
  REFRACT_RUN_PASS(passes::ExpandOps, module, IsNative);
  REFRACT_RUN_PASS(c_family::HoistConstantTables, module);
  REFRACT_RUN_PASS(DefineTablesByWords, module);
  c_family::FillGaps(module, plan.types);
  c_family::FinishLegalizing(module, plan);
  return plan;
}

Output Write(ir::Module& module, Plan plan, const Options& options, SourceSet& sources) {
  Types types(module, plan.types, options.features);
  c_family::Context context(module, types, HasBuiltin, ReservationOf);
  Expressions expressions(context);
  Kernels kernels(context, expressions, plan);
  Output output = c_family::PrintProgram(context, expressions, kernels, plan, options, sources);
  output.code.insert(0, EnableExtensions(types));
  return output;
}

}  // namespace refract::opencl
