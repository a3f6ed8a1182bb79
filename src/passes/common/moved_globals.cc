#include "passes/common/moved_globals.h"

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "base/memoize.h"
#include "ir/constant_memory.h"
#include "ir/map_operands.h"
#include "ir/ops/formula.h"

namespace refract::passes {

Value AlignUp(ir::Builder& builder, Value bytes, uint32_t alignment) {
  const Value address = builder.Emit(Op::kPointerToInteger, ir::kU64, {bytes});
  const Value mask = builder.Like(address, alignment - 1);
  const Value excess = builder.Emit(Op::kAnd, {address, mask});
  const Value padding = builder.Emit(Op::kAnd, {builder.Emit(Op::kNeg, {excess}), mask});
  return builder.Emit(Op::kOffset, {bytes, padding});
}

MovedGlobals::MovedGlobals(ir::Module& module, std::span<const ir::GlobalId> globals, Locate locate)
    : module_(module), locate_(std::move(locate)) {
  for (const ir::GlobalId global : globals) is_moved_[global] = true;
}

bool MovedGlobals::Mentions(Value value) {
  if (value.global()) return is_moved_.Get(value.global());
  const ir::ConstantId constant = value.constant();
  if (!constant) return false;
  return *Memoize(mentions_, constant, [&] {
    return std::ranges::any_of(module_.constants.Operands(constant),
                               [&](Value part) { return Mentions(part); });
  });
}

Value MovedGlobals::Compute(ir::Builder& builder, Value value) {
  if (!Mentions(value)) return value;
  const std::optional<ir::ConstantAddress> address = AddressIn(module_, value);
  if (!address) return ComputeComposite(builder, value.constant());

  const auto cast = [&](ir::TypeId type, Value pointer) {
    return builder.TypeOf(pointer) == type ? pointer
                                           : builder.Emit(Op::kPointerCast, type, {pointer});
  };
  Value pointer = locate_(builder, address->global);
  if (address->offset != 0) {
    const Value bytes = cast(module_.types.WithPointee(builder.TypeOf(pointer), ir::kU8), pointer);
    pointer = builder.Emit(Op::kOffset, {bytes, module_.Integer(ir::kI32, address->offset)});
  }
  return cast(module_.TypeOf(value), pointer);
}

Value MovedGlobals::ComputeComposite(ir::Builder& builder, ir::ConstantId id) {
  const ir::Constant constant = module_.constants[id];
  if (module_.types.IsUnion(constant.type)) {
    const Value member = Compute(builder, module_.constants.Operand(id, 0));
    const Value index = module_.U32(static_cast<uint32_t>(constant.bits));
    return builder.Emit(Op::kInsert, {module_.Zero(constant.type), index, member});
  }
  return ir::Formula(builder).Build(
      constant.type, [&](uint32_t i) { return Compute(builder, module_.Element(id, i)); });
}

void MovedGlobals::ReplaceUses() {
  ir::MapOperands(module_, std::bind_front(&MovedGlobals::Compute, this));
  std::erase_if(module_.globals, [&](ir::GlobalId id) { return Mentions(id); });
}

}  // namespace refract::passes
