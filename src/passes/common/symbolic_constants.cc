#include "passes/common/symbolic_constants.h"

#include <unordered_set>
#include <utility>

#include "base/memoize.h"

namespace refract::passes {

Value SymbolicMap::Map(Value root, Step step) {
  if (!module_.IsSymbolic(root)) return root;
  for (SmallVector<ir::ConstantId> stack = {root.constant()}; !stack.empty();) {
    const ir::ConstantId id = stack.back();
    if (mapped_.contains(id.index())) {
      stack.pop_back();
      continue;
    }
    SpendWork(1);
    const ir::Constant constant = module_.constants[id];
    ValueList parts = constant.kind == ir::ConstantKind::kOverride
                          ? ValueList{module_.overrides[constant.bits].initializer}
                          : module_.constants.Operands(id);
    for (Value& part : parts) {
      if (!module_.IsSymbolic(part)) continue;
      const auto found = mapped_.find(part.constant().index());
      if (found == mapped_.end()) {
        stack.push_back(part.constant());
      } else {
        part = found->second;
      }
    }
    if (stack.back() == id) mapped_.emplace(id.index(), step(id, std::move(parts)));
  }
  return mapped_.at(root.constant().index());
}

// Such an array is always a whole workgroup variable, so its type occurs only as a pointee.
void ReplaceKeptArrays(ir::Module& module, absl::FunctionRef<TypeId(TypeId array, Span span)> map) {
  ir::Types& types = module.types;
  IdMap<TypeId, TypeId> replaced;
  const auto replace = [&](TypeId id, Span span) {
    if (!types[id].is_pointer() || !types[types.Pointee(id)].override_count) return id;
    return Memoize(replaced, id,
                   [&] { return types.WithPointee(id, map(types.Pointee(id), span)); });
  };
  for (const GlobalId id : module.globals)
    module[id].type = replace(module[id].type, module[id].span);
  for (const FunctionId id : module.functions) {
    ir::Function& function = module[id];
    const auto retype = [&](InstId inst) {
      function.SetType(inst, replace(function[inst].type, function.span_of(inst)));
    };
    for (const InstId parameter : function.parameters) retype(parameter);
    for (const InstId inst : function.AllInsts()) retype(inst);
  }
}

void ReplaceKeptSizes(ir::Module& module, absl::FunctionRef<Value(Value size, Span span)> map) {
  ReplaceKeptArrays(module, [&](TypeId id, Span span) {
    const ir::Type array = module.types[id];
    return module.types.OverrideSizedArray(array.element, map(array.override_count, span));
  });
  for (ir::EntryPoint& entry : module.entry_points) {
    for (Value& side : entry.workgroup_size) {
      if (module.IsSymbolic(side)) side = map(side, module[entry.function].span);
    }
  }
}

std::vector<uint32_t> SpecializationIds(const ir::Module& module) {
  std::unordered_set<uint32_t> taken;
  for (const ir::Override& declared : module.overrides) {
    if (declared.id) taken.insert(*declared.id);
  }
  std::vector<uint32_t> ids;
  uint32_t next = 0;
  for (const ir::Override& declared : module.overrides) {
    while (taken.contains(next)) ++next;
    ids.push_back(declared.id ? *declared.id : next++);
  }
  return ids;
}

}  // namespace refract::passes
