#include "backend/spirv/passes/swizzle_bgra_texels.h"

#include "ir/rewrite.h"

namespace refract::spirv {

void SwizzleBgraTexels(ir::Module& module) {
  using ir::Op;
  static constexpr uint32_t kBgra[] = {2, 1, 0, 3};
  ir::ForEach(
      module, {Op::kTextureLoad, Op::kTextureStore}, [](ir::Builder& builder, ir::InstId inst) {
        ir::Function& function = builder.function();
        const ir::ValueList operands = function.operands(inst);
        const ir::Texture texture = builder.TypeInfo(operands[ir::kTexture]).texture;
        if (ir::TexelFormats()[texture.format].name != "bgra8unorm") return;
        if (function.op(inst) == Op::kTextureStore) {
          function.SetOperand(inst, ir::kTexel, builder.Swizzle(operands[ir::kTexel], kBgra));
        } else {
          const ir::Value texel = builder.Emit(Op::kTextureLoad, operands, function[inst].flags);
          function.Replace(inst, builder.Swizzle(texel, kBgra));
        }
      });
}

}  // namespace refract::spirv
