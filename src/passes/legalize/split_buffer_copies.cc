#include "passes/legalize/split_buffer_copies.h"

#include "base/budget.h"
#include "ir/composites.h"
#include "ir/rewrite.h"

namespace refract::passes {
namespace {

constexpr uint32_t kMaxUnrolledElements = 8;

bool IsInBuffer(Space space) {
  return space == Space::kStorage || space == Space::kUniform || space == Space::kImmediate ||
         space == Space::kDevice;
}

bool IsAggregate(const ir::Type& type) { return type.is_array() || type.is_struct(); }

// One whole load or store.
class Copy {
 public:
  Copy(Builder& builder, ir::Flags flags, Budget& parts)
      : builder_(builder), flags_(flags), parts_(parts) {}

  Value Load(Value pointer) {
    const ir::TypeId id = PointeeOf(pointer);
    const ir::Type type = builder_.types()[id];
    if (!IsAggregate(type)) return builder_.Emit(Op::kLoad, {pointer}, flags_);
    return BuildFromParts(builder_, id, NeedsLoop(type), [&](Value index) {
      return Load(builder_.Emit(Op::kAccess, {pointer, index}));
    });
  }

  void Store(Value pointer, Value value) {
    const ir::TypeId id = PointeeOf(pointer);
    const ir::Type type = builder_.types()[id];
    if (!IsAggregate(type)) {
      builder_.Emit(Op::kStore, {pointer, value}, flags_);
      return;
    }
    ForEachPart(builder_, id, NeedsLoop(type), [&](Value index) {
      const Value element = ExtractPart(builder_, value, index);
      Store(builder_.Emit(Op::kAccess, {pointer, index}), element);
    });
  }

 private:
  ir::TypeId PointeeOf(Value pointer) {
    parts_.Spend(1, builder_.span());
    return builder_.TypeInfo(pointer).element;
  }

  bool NeedsLoop(const ir::Type& type) const {
    if (!type.is_array()) return false;
    return type.count > (IsAggregate(builder_.types()[type.element]) ? 1 : kMaxUnrolledElements);
  }

  Builder& builder_;
  ir::Flags flags_;
  Budget& parts_;
};

}  // namespace

void SplitBufferCopies(ir::Module& module) {
  Budget parts = kPartsBudget;
  ir::ForEach(module, {Op::kLoad, Op::kStore}, [&](Builder& builder, ir::InstId inst) {
    ir::Function& function = builder.function();
    const Value pointer = function.operand(inst, 0);
    const ir::Type type = builder.TypeInfo(pointer);
    if (!IsInBuffer(type.space) || !IsAggregate(module.types[type.element])) return;
    Copy copy(builder, function[inst].flags, parts);
    if (function.op(inst) == Op::kLoad) {
      function.Replace(inst, copy.Load(pointer));
    } else {
      copy.Store(pointer, function.operand(inst, 1));
      function.Remove(inst);
    }
  });
}

}  // namespace refract::passes
