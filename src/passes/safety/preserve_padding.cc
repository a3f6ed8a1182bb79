#include "passes/safety/preserve_padding.h"

#include "base/budget.h"
#include "ir/rewrite.h"
#include "ir/type_parts.h"

namespace refract::passes {
namespace {

// Whether there are gaps between the type's own members, elements or columns.
bool HasGaps(const ir::Types& types, TypeId id) {
  const ir::Type type = types[id];
  if (type.is_array() || type.is_matrix())
    return types.Stride(type.element) != types[type.element].size;
  if (!type.is_struct()) return false;
  uint32_t filled = 0;
  for (const ir::Member& member : types.StructOf(id).members) filled += types[member.type].size;
  return filled != type.size;
}

void StoreParts(ir::Builder& b, Value pointer, Value value, ir::TypePredicate<>& has_padding,
                Budget& parts) {
  parts.Spend(1, b.span());
  const TypeId id = b.TypeOf(value);
  const ir::Type type = b.types()[id];
  if (!has_padding(id)) return b.Store(pointer, value);
  if (!type.is_array()) {
    for (uint32_t index = 0; index < type.count; ++index) {
      const Value element = b.AccessElement(pointer, index);
      StoreParts(b, element, b.Extract(value, index), has_padding, parts);
    }
    return;
  }
  // Put the array in a var first, because indexing a value at run time would copy it on every
  // iteration.
  const Value source = b.module().IsZero(value) ? Value() : b.Var(id, value);
  b.For(b.U32(0), b.U32(type.count), b.U32(1), [&](Value index) {
    const Value element =
        source ? b.Load(b.Emit(Op::kAccess, {source, index})) : b.module().Zero(type.element);
    StoreParts(b, b.Emit(Op::kAccess, {pointer, index}), element, has_padding, parts);
  });
}

}  // namespace

void PreservePadding(ir::Module& module) {
  ir::TypePredicate<> has_padding(module.types,
                                  [&](TypeId part) { return HasGaps(module.types, part); });
  Budget parts = kPartsBudget;
  ir::ForEach(module, {Op::kStore}, [&](ir::Builder& b, ir::InstId store) {
    ir::Function& function = b.function();
    if (!Has(function[store].flags, ir::Flags::kKeepPadding)) return;
    function.SetFlags(store, Without(function[store].flags, ir::Flags::kKeepPadding));
    const Value value = function.operand(store, 1);
    if (!has_padding(b.TypeOf(value))) return;
    StoreParts(b, function.operand(store, 0), value, has_padding, parts);
    function.Remove(store);
  });
}

}  // namespace refract::passes
