#include "backend/spirv/passes/split_long_constants.h"

#include <algorithm>
#include <optional>

#include "backend/spirv/binary.h"
#include "backend/spirv/limits.h"
#include "base/budget.h"
#include "base/memoize.h"
#include "ir/queries.h"
#include "ir/rewrite.h"

namespace refract::spirv {
namespace {

bool IsLong(const ir::Type& type) { return type.count > kMaxOperands; }

class Splitter {
 public:
  explicit Splitter(ir::Module& module) : module_(module) {}

  // Both var and store take the value last.
  void Split(ir::Builder& builder, ir::InstId inst) {
    ir::Function& function = builder.function();
    const ir::Inst record = function[inst];
    if (record.operand_count == 0) return;
    const Value value = function.operand(inst, record.operand_count - 1);
    if (!IsTooLong(value)) return;
    function.SetOperand(inst, record.operand_count - 1, module_.Zero(module_.TypeOf(value)));
    builder.MoveAfter(inst);
    StoreParts(builder, record.op == Op::kVar ? inst : function.operand(inst, 0), value,
               record.flags);
  }

 private:
  bool IsTooLong(Value value) {
    if (!module_.IsKnown(value) || module_.IsZero(value)) return false;
    const ir::ConstantId id = value.constant();
    return *Memoize(too_long_, id, [&] {
      return IsLong(module_.types[module_.TypeOf(value)]) ||
             std::ranges::any_of(module_.constants.Operands(id),
                                 [&](Value part) { return IsTooLong(part); });
    });
  }

  // Stores the parts that are not zero. The memory must already hold zeros.
  void StoreParts(ir::Builder& builder, Value pointer, Value constant, ir::Flags flags) {
    const ir::ValueList parts = module_.constants.Operands(constant.constant());
    budget_.Spend(parts.size(), builder.span());
    for (uint32_t index = 0; index < parts.size(); ++index) {
      if (module_.IsZero(parts[index])) continue;
      const Value place = builder.AccessElement(pointer, index);
      if (IsTooLong(parts[index])) {
        StoreParts(builder, place, parts[index], flags);
      } else {
        builder.Emit(Op::kStore, {place, parts[index]}, flags);
      }
    }
  }

  ir::Module& module_;
  IdMap<ir::ConstantId, std::optional<bool>> too_long_;
  Budget budget_ = kPartsBudget;
};

}  // namespace

void SplitLongConstants(ir::Module& module) {
  if (!ir::HasType(module, IsLong)) return;
  Splitter splitter(module);
  ir::ForEach(module, {Op::kVar, Op::kStore},
              [&](ir::Builder& builder, ir::InstId inst) { splitter.Split(builder, inst); });
}

}  // namespace refract::spirv
