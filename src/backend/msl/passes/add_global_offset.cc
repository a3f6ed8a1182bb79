#include "backend/msl/passes/add_global_offset.h"

#include "ir/rewrite.h"

namespace refract::msl {

void AddGlobalOffset(ir::Module& module) {
  for (const ir::FunctionId id : module.functions) {
    ir::Function& function = module[id];
    if (!function.MayUse({Op::kOffsetGlobalId})) continue;
    ir::ForEach(module, function, {Op::kExtract}, [&](ir::Builder& builder, ir::InstId extract) {
      if (!function.Is(function.operand(extract, 0), Op::kOffsetGlobalId)) return;
      const auto lane_of = [&](Op op) {
        return builder.Emit(Op::kExtract, {builder.Emit(op), function.operand(extract, 1)});
      };
      function.Rewrite(extract, Op::kAdd, {lane_of(Op::kGlobalId), lane_of(Op::kGlobalOffset)});
    });
    ir::ForEach(module, function, {Op::kOffsetGlobalId},
                [&](ir::Builder& builder, ir::InstId inst) {
                  function.Rewrite(inst, Op::kAdd,
                                   {builder.Emit(Op::kGlobalId), builder.Emit(Op::kGlobalOffset)});
                });
  }
}

void DropGlobalOffset(ir::Module& module) {
  ir::ForEach(module, {Op::kOffsetGlobalId, Op::kGlobalOffset},
              [&](ir::Builder& builder, ir::InstId inst) {
                ir::Function& function = builder.function();
                if (function.op(inst) == Op::kOffsetGlobalId)
                  return function.Rewrite(inst, Op::kGlobalId, {});
                function.Replace(inst, module.Zero(function[inst].type));
              });
}

}  // namespace refract::msl
