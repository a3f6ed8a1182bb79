#include "backend/glsl/passes/compute_awkward_constants.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "base/budget.h"
#include "base/memoize.h"
#include "ir/composites.h"
#include "ir/rewrite.h"

namespace refract::glsl {
namespace {

// The most scalars, vectors and matrices that we spell out for a constant which is all zeros.
constexpr uint64_t kMostZeros = 32;

class Computer {
 public:
  explicit Computer(ir::Module& module) : module_(module) {}

  bool IsAwkward(Value value) {
    if (!module_.IsKnown(value)) return false;
    return *Memoize(is_awkward_, value.constant(), [&] { return std::optional(Judge(value)); });
  }

  void Store(Builder& b, Value pointer, Value constant) {
    parts_.Spend(1, b.span());
    const ir::Type type = b.TypeInfo(constant);
    if (!IsAggregate(type) || !IsAwkward(constant)) return b.Store(pointer, constant);
    const bool as_loop = type.is_array() && module_.IsZero(constant);
    ForEachPart(b, b.TypeOf(constant), as_loop, [&](Value index) {
      const Value part = module_.Element(constant, PartNumber(b, index).value_or(0));
      Store(b, b.Emit(Op::kAccess, {pointer, index}), part);
    });
  }

  void RewriteOperands(Builder& b, InstId inst) {
    ir::Function& function = b.function();
    for (uint32_t index = 0; index < function[inst].operand_count; ++index) {
      const Value constant = function.operand(inst, index);
      if (!IsAwkward(constant) || !IsAggregate(b.TypeInfo(constant))) continue;
      b.MoveBefore(inst);
      if (function.op(inst) == Op::kStore) {
        Store(b, function.operand(inst, 0), constant);
        return function.Remove(inst);
      }
      const Value variable = b.Var(b.TypeOf(constant));
      Store(b, variable, constant);
      if (function.op(inst) == Op::kVar) return function.Replace(inst, variable);
      function.SetOperand(inst, index, b.Load(variable));
    }
  }

 private:
  static bool IsAggregate(const ir::Type& type) { return type.is_array() || type.is_struct(); }

  bool Judge(Value constant) {
    const TypeId id = module_.TypeOf(constant);
    if (module_.IsZero(constant)) return CountLeaves(id) > kMostZeros;
    const ir::Type type = module_.types[id];
    if (!type.is_composite()) return !std::isfinite(module_.FloatOf(constant).value_or(0));

    // An array's elements after the constant's operands are all the same zero.
    const uint32_t given = module_.constants[constant.constant()].operand_count;
    const uint32_t end = type.is_array() ? given + 1 : type.count;
    for (uint32_t index = 0; index < std::min(end, type.count); ++index) {
      if (IsAwkward(module_.Element(constant, index))) return true;
    }
    return false;
  }

  // Counts the scalars, vectors and matrices in a type.
  uint64_t CountLeaves(TypeId id) {
    const ir::Type type = module_.types[id];
    if (!IsAggregate(type)) return 1;
    const auto count = [&](TypeId part) {
      return Memoize(leaves_, part, [&] { return CountLeaves(part); });
    };
    if (type.is_array()) return type.count * count(type.element);
    uint64_t total = 0;
    for (uint32_t i = 0; i < type.count; ++i) total += count(module_.types.ElementOf(id, i));
    return total;
  }

  ir::Module& module_;
  IdMap<ir::ConstantId, std::optional<bool>> is_awkward_;
  IdMap<TypeId, uint64_t> leaves_;
  Budget parts_ = kPartsBudget;
};

}  // namespace

void ComputeAwkwardConstants(ir::Module& module) {
  Computer computer(module);
  for (const FunctionId id : module.functions) {
    Builder b(module, module[id]);
    for (const InstId inst : module[id].AllInsts()) computer.RewriteOperands(b, inst);
  }

  for (const ir::EntryPoint& entry : module.entry_points) {
    Builder b(module, module[entry.function]);
    b.MoveToStart(ir::Function::body());
    for (const GlobalId id : module.globals) {
      ir::Global& global = module[id];
      if (b.TypeInfo(id).space != Space::kPrivate || !computer.IsAwkward(global.initializer))
        continue;
      b.SetSpan(global.span);
      computer.Store(b, id, std::exchange(global.initializer, {}));
    }
  }
}

}  // namespace refract::glsl
