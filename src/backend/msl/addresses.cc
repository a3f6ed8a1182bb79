#include "backend/msl/addresses.h"

#include "ir/op_table.h"
#include "ir/rewrite.h"
#include "ir/type_parts.h"

namespace refract::msl {
namespace {

bool MayPointToBuffer(const ir::Type& type) {
  return type.is_pointer() && (type.space == Space::kStorage || type.space == Space::kConstant ||
                               type.space == Space::kGeneric);
}

// Whether the instruction turns a pointer into bits or back, by a conversion or through memory.
bool ExposesAddress(const ir::Builder& builder, ir::InstId inst,
                    ir::TypePredicate<>& holds_pointer) {
  const Op op = builder.function().op(inst);
  if (op == Op::kOffset) return false;
  const ir::Type from = builder.TypeInfo(builder.function().operand(inst, 0));
  const ir::Type to = builder.TypeInfo(inst);
  if (op != Op::kPointerCast) return MayPointToBuffer(from) || MayPointToBuffer(to);
  return holds_pointer(from.element) != holds_pointer(to.element);
}

bool UsesAddresses(ir::Module& module) {
  const ir::Types& types = module.types;
  auto holds_pointer = ir::HasPartOfKind(types, ir::TypeKind::kPointer);
  for (uint32_t index = 0; index < types.size(); ++index) {
    const TypeId id(index);
    const bool points_to_buffer = types[id].is_pointer() && types[id].space == Space::kStorage;
    if (points_to_buffer && holds_pointer(types.Pointee(id))) return true;
    if (types.IsUnion(id) && holds_pointer(id)) return true;
  }
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    const ir::Function& kernel = module[entry_point.function];
    for (const ir::InstId parameter : kernel.parameters) {
      const TypeId type = kernel[parameter].type;
      if (holds_pointer(types[type].is_pointer() ? types.Pointee(type) : type)) return true;
    }
  }
  bool is_exposed = false;
  ir::ForEach(module, ir::kRawPointerOps, [&](const ir::Builder& builder, ir::InstId inst) {
    is_exposed |= ExposesAddress(builder, inst, holds_pointer);
  });
  return is_exposed;
}

}  // namespace

void RequireAddresses(ir::Module& module) {
  if (UsesAddresses(module)) module.interface.features.Add(Feature::kAddresses);
}

}  // namespace refract::msl
