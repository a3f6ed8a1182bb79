#include "backend/spirv/passes/split_buffer_copies.h"

#include "backend/spirv/storage_class.h"
#include "base/budget.h"
#include "ir/rewrite.h"

namespace refract::spirv {
namespace {

using ir::Builder;
using ir::Op;
using ir::Value;

constexpr uint32_t kMaxUnrolledElements = 8;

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
    if (NeedsLoop(type)) {
      const Value array = builder_.Var(id);
      ForEachIndex(type, [&](Value index) {
        const Value element = Load(builder_.Emit(Op::kAccess, {pointer, index}));
        builder_.Store(builder_.Emit(Op::kAccess, {array, index}), element);
      });
      return builder_.Load(array);
    }
    ir::ValueList elements;
    for (uint32_t i = 0; i < type.count; ++i) {
      elements.push_back(Load(builder_.AccessElement(pointer, i)));
    }
    return builder_.Construct(id, elements);
  }

  void Store(Value pointer, Value value) {
    const ir::Type type = builder_.types()[PointeeOf(pointer)];
    if (!IsAggregate(type)) {
      builder_.Emit(Op::kStore, {pointer, value}, flags_);
    } else if (NeedsLoop(type)) {
      ForEachIndex(type, [&](Value index) {
        const Value element = builder_.Emit(Op::kExtract, {value, index});
        Store(builder_.Emit(Op::kAccess, {pointer, index}), element);
      });
    } else {
      for (uint32_t i = 0; i < type.count; ++i) {
        const Value element = builder_.Extract(value, i);
        Store(builder_.AccessElement(pointer, i), element);
      }
    }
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

  template <typename Body>
  void ForEachIndex(const ir::Type& array, Body body) {
    builder_.For(builder_.U32(0), builder_.U32(array.count), builder_.U32(1), body);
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
    if (!HasExplicitLayout(type.space) || !IsAggregate(module.types[type.element])) return;
    Copy copy(builder, function[inst].flags, parts);
    if (function.op(inst) == Op::kLoad) {
      function.Replace(inst, copy.Load(pointer));
    } else {
      copy.Store(pointer, function.operand(inst, 1));
      function.Remove(inst);
    }
  });
}

}  // namespace refract::spirv
