#include "passes/workarounds/parameters.h"

#include "ir/analysis.h"
#include "ir/rewrite.h"
#include "ir/type_parts.h"

namespace refract::workarounds {
namespace {

// Turns parameters into pointers. `pointer_to` maps a parameter's type to the pointer type that
// replaces it, or to no type if the parameter stays as it is. Returns whether any changed.
template <typename PointerTo>
bool TakePointers(ir::Module& module, ir::Function& function, PointerTo pointer_to) {
  bool changed = false;
  for (size_t index = 0; index < function.parameters.size(); ++index) {
    const InstId old = function.parameters[index];
    const TypeId type = pointer_to(function[old].type);
    if (!type) continue;
    changed = true;
    const InstId pointer =
        function.AddParameter(type, function.name_of(old), function.span_of(old));
    function.parameters.pop_back();
    function.parameters[index] = pointer;
    Builder b(module, function);
    b.SetSpan(function.span_of(old));
    b.MoveToStart(ir::Function::body());
    function.Replace(old, b.Load(pointer));
  }
  return changed;
}

// `address_of` gives the pointer that a call must pass in place of an argument.
template <typename PointerTo, typename AddressOf>
void PassByPointer(ir::Module& module, PointerTo pointer_to, AddressOf address_of) {
  IdMap<ir::FunctionId, bool> is_entry;
  for (const ir::EntryPoint& entry : module.entry_points) is_entry[entry.function] = true;
  bool changed = false;
  for (const ir::FunctionId id : module.functions) {
    if (!is_entry.Get(id)) changed |= TakePointers(module, module[id], pointer_to);
  }
  if (!changed) return;
  ir::ForEach(module, {Op::kCall}, [&](Builder& b, InstId call) {
    ir::Function& caller = b.function();
    for (uint32_t index = 1; index < caller[call].operand_count; ++index) {
      const Value argument = caller.operand(call, index);
      if (pointer_to(b.TypeOf(argument))) caller.SetOperand(call, index, address_of(b, argument));
    }
  });
}

}  // namespace

void PassHandlesByPointer(ir::Module& module) {
  const auto pointer_to = [&](TypeId type) {
    if (!module.types[type].is_handle()) return TypeId();
    return module.types.Pointer(ir::Space::kHandle, type, ir::Access::kRead);
  };
  PassByPointer(module, pointer_to, [](const Builder& b, Value handle) {
    const ir::Function& function = b.function();
    handle = ir::LookThrough(function, handle);
    REFRACT_CHECK(function.Is(handle, Op::kLoad));
    return function.operand(handle.inst(), 0);
  });
}

void PassMatricesByPointer(ir::Module& module) {
  auto holds_matrix = ir::HasPartOfKind(module.types, ir::TypeKind::kMatrix);
  const auto pointer_to = [&](TypeId type) {
    if (!holds_matrix(type)) return TypeId();
    return module.types.Pointer(ir::Space::kFunction, type);
  };
  PassByPointer(module, pointer_to,
                [](Builder& b, Value value) { return b.Var(b.TypeOf(value), value); });
}

}  // namespace refract::workarounds
