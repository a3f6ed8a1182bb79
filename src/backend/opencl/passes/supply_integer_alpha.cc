#include "backend/opencl/passes/supply_integer_alpha.h"

#include <cstdint>

#include "ir/rewrite.h"

namespace refract::opencl {

void SupplyIntegerAlpha(ir::Module& module) {
  constexpr uint32_t kRed = 0x10B0;       // CL_R
  constexpr uint32_t kRedGreen = 0x10B2;  // CL_RG
  constexpr uint32_t kAlphaLane = 3;
  ir::ForEach(module, {Op::kTextureLoad}, [&](ir::Builder& builder, ir::InstId load) {
    if (!builder.TypeInfo(load).of_integers()) return;
    ir::Function& function = builder.function();
    const Value read = builder.Emit(Op::kTextureLoad, function[load].type, function.operands(load));
    const Value image = function.operand(load, ir::kTexture);
    const Value order = builder.Extract(builder.QueryTexture(Op::kTextureFormat, image), 0);
    const Value is_opaque =
        builder.Emit(Op::kOr, {builder.Emit(Op::kEq, {order, builder.U32(kRed)}),
                               builder.Emit(Op::kEq, {order, builder.U32(kRedGreen)})});
    const Value stored = builder.Extract(read, kAlphaLane);
    const Value alpha = builder.Emit(Op::kSelect, {is_opaque, builder.Like(stored, 1), stored});
    function.Rewrite(load, Op::kInsert, {read, builder.U32(kAlphaLane), alpha});
  });
}

}  // namespace refract::opencl
