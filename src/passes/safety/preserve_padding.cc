#include "passes/safety/preserve_padding.h"

#include <optional>

#include "base/budget.h"
#include "ir/rewrite.h"

namespace refract::passes {
namespace {

using ir::Op;
using ir::TypeId;
using ir::Value;

class Splitter {
 public:
  explicit Splitter(const ir::Types& types) : types_(types) {}

  bool HasPadding(TypeId id);
  void Store(ir::Builder& b, Value pointer, Value value);

 private:
  bool FindPadding(TypeId id);

  const ir::Types& types_;
  IdMap<TypeId, std::optional<bool>> has_padding_;
  Budget parts_ = kPartsBudget;
};

bool Splitter::HasPadding(TypeId id) {
  if (const std::optional<bool> known = has_padding_.Get(id)) return *known;
  const bool found = FindPadding(id);
  has_padding_[id] = found;
  return found;
}

bool Splitter::FindPadding(TypeId id) {
  const ir::Type type = types_[id];
  if (type.is_array() || type.is_matrix()) {
    return types_.Stride(type.element) != types_[type.element].size || HasPadding(type.element);
  }
  if (!type.is_struct()) return false;
  uint32_t filled = 0;
  for (const ir::Member& member : types_.StructOf(id).members) {
    if (HasPadding(member.type)) return true;
    filled += types_[member.type].size;
  }
  return filled != type.size;
}

void Splitter::Store(ir::Builder& b, Value pointer, Value value) {
  parts_.Spend(1, b.span());
  const TypeId id = b.TypeOf(value);
  const ir::Type type = types_[id];
  if (!HasPadding(id)) return b.Store(pointer, value);
  if (!type.is_array()) {
    for (uint32_t index = 0; index < type.count; ++index) {
      const Value element = b.AccessElement(pointer, index);
      Store(b, element, b.Extract(value, index));
    }
    return;
  }
  // Put the array in a var first, because indexing a value at run time would copy it on every
  // iteration.
  const Value source = b.module().IsZero(value) ? Value() : b.Var(id, value);
  b.For(b.U32(0), b.U32(type.count), b.U32(1), [&](Value index) {
    const Value element =
        source ? b.Load(b.Emit(Op::kAccess, {source, index})) : b.module().Zero(type.element);
    Store(b, b.Emit(Op::kAccess, {pointer, index}), element);
  });
}

}  // namespace

void PreservePadding(ir::Module& module) {
  Splitter splitter(module.types);
  ir::ForEach(module, {Op::kStore}, [&](ir::Builder& b, ir::InstId store) {
    ir::Function& function = b.function();
    if (!Has(function[store].flags, ir::Flags::kKeepPadding)) return;
    function.SetFlags(store, Without(function[store].flags, ir::Flags::kKeepPadding));
    const Value value = function.operand(store, 1);
    if (!splitter.HasPadding(b.TypeOf(value))) return;
    splitter.Store(b, function.operand(store, 0), value);
    function.Remove(store);
  });
}

}  // namespace refract::passes
