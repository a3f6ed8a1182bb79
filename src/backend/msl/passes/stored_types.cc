#include "backend/msl/passes/stored_types.h"

#include <utility>

#include "base/concat.h"
#include "base/memoize.h"
#include "ir/map_operands.h"

namespace refract::msl {

ir::TypeId StoredTypes::Of(ir::TypeId id) {
  if (const ir::TypeId known = types_.Get(id)) return known;
  ir::Types& types = module_.types;
  const ir::Type type = types[id];
  ir::TypeId stored = id;
  if (type.is_struct()) {
    stored = OfStruct(id);
  } else if (type.is_array()) {
    if (Of(type.element) != type.element) stored = types.Array(Of(type.element), type.count);
  } else if (type.scalar_kind != ir::TypeKind::kVoid) {
    stored = stored_leaf_(types, id);
  }
  types_[id] = stored;
  return stored;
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
