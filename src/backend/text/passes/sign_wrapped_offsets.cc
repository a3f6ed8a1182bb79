#include "backend/text/passes/sign_wrapped_offsets.h"

#include <algorithm>

#include "ir/analysis.h"
#include "ir/rewrite.h"

namespace refract::text {
namespace {

bool MayHaveWrapped(const ir::Builder& b, Value offset) {
  if (b.TypeOf(offset) != ir::kU64) return false;
  const ir::Function& function = b.function();
  const Value source = ir::LookThrough(function, offset);
  if (const auto known = b.module().IntegerOf(source)) return *known < 0;
  if (!function.Is(source, Op::kConvert)) return true;
  const ir::Type narrow = b.TypeInfo(function.operand(source.inst(), 0));
  return !narrow.of_unsigned() || narrow.bits == 64;
}

}  // namespace

void SignWrappedOffsets(ir::Module& module) {
  for (const ir::FunctionId id : module.functions) {
    ir::Function& function = module[id];
    if (!function.MayUse({Op::kOffset})) continue;
    const bool is_kernel =
        std::ranges::count(module.entry_points, id, &ir::EntryPoint::function) != 0;
    ir::ForEach(module, function, {Op::kOffset}, [&](ir::Builder& b, ir::InstId inst) {
      const Value offset = function.operand(inst, 1);
      const bool is_at_start = is_kernel && function.Is(function.operand(inst, 0), Op::kParameter);
      if (is_at_start || !MayHaveWrapped(b, offset)) return;
      function.SetOperand(inst, 1, b.Convert(ir::kI64, offset));
    });
  }
}

}  // namespace refract::text
