#include "backend/spirv/passes/use_half_conversions.h"

#include "ir/rewrite.h"
#include "passes/workarounds/vulkan_rows.h"

namespace refract::spirv {

void UseHalfConversions(ir::Module& module) {
  ir::ForEach(module, {Op::kCall}, [&](Builder& builder, InstId call) {
    ir::Function& function = builder.function();
    const ir::BuiltinKind kind = module[function.operand(call, 0).function()].builtin.kind;
    if (kind == ir::BuiltinKind::kDecodeHalf) {
      const Value half = builder.Bitcast(ir::kF16, function.operand(call, 1));
      function.Replace(call, builder.Convert(ir::kF32, half));
    } else if (kind == ir::BuiltinKind::kEncodeHalf) {
      const Value half = builder.Convert(ir::kF16, function.operand(call, 1));
      function.Replace(call, builder.Bitcast(ir::kU16, half));
    }
  });
}

bool IfHalvesConvertExactly(const ir::Module& module, const Options& options) {
  // Vulkan 1.1's SPIR-V cannot ask for a rounding mode.
  const FeatureSet features = options.features;
  return (module.properties & ir::kKernels) != 0 && features.Has(Feature::kFp16) &&
         features.Has(Feature::kInt16) && features.Has(Feature::kRoundToNearest) &&
         options.vulkan != VulkanVersion::k1_1 && !IsOn(workarounds::kSubnormalHalves, options);
}

}  // namespace refract::spirv
