#include "backend/msl/passes/stored_types.h"

#include <utility>

#include "base/concat.h"
#include "base/memoize.h"
#include "ir/map_operands.h"

namespace refract::msl {

ir::TypeId StoredTypes::Of(ir::TypeId id) {
  return Memoize(types_, id, [&] {
    const ir::Type type = module_.types[id];
    if (type.is_struct()) return OfStruct(id);
    if (type.scalar_kind != ir::TypeKind::kVoid) return stored_leaf_(module_.types, id);
    const bool changes = type.is_array() && Of(type.element) != type.element;
    return changes ? module_.types.Array(Of(type.element), type.count) : id;
  });
}

ir::TypeId StoredTypes::OfStruct(ir::TypeId id) {
  ir::Types& types = module_.types;
  ir::Struct structure = types.StructOf(id);
  bool changes = false;
  for (ir::Member& member : structure.members) {
    changes |= Of(member.type) != member.type;
    member.type = Of(member.type);
  }
  if (!changes) return id;
  const Name name = module_.names.InternOwn(Concat(module_.names[structure.name], "_stored"));
  const ir::TypeId copy = types.DeclareStruct(name, structure.span);
  types.DefineStruct(copy, std::move(structure.members), types[id].size, types[id].alignment,
                     structure.is_union);
  return copy;
}

ir::Value StoredTypes::Of(ir::Value constant) {
  const ir::ConstantId id = constant.constant();
  if (!id) return constant;
  const ir::Constant record = module_.constants[id];
  const ir::TypeId type = Of(record.type);
  if (type == record.type) return constant;
  if (record.kind == ir::ConstantKind::kScalar) return module_.Bits(type, record.bits);
  return Memoize(constants_, id, [&] {
    return ir::MapElements(module_, id, type, [&](ir::Value element) { return Of(element); });
  });
}

}  // namespace refract::msl
