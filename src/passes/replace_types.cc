#include "passes/replace_types.h"

#include <utility>
#include <vector>

namespace refract::passes {
namespace {

using ir::InstId;
using ir::TypeId;
using ir::Value;
using ir::ValueList;

// What each type and constant becomes. Parts are interned before their wholes, so one sweep in
// order of id maps them all.
class Mapping {
 public:
  Mapping(ir::Module& module, MapType map_type, MapConstant map_constant)
      : module_(module), map_type_(map_type), map_constant_(map_constant) {
    const uint32_t type_count = module.types.size();
    const uint32_t constant_count = module.constants.size();
    for (uint32_t i = 0; i < type_count; ++i) types_.push_back(Map(TypeId(i)));
    for (uint32_t i = 0; i < type_count; ++i) RedefineStruct(TypeId(i));
    for (uint32_t i = 0; i < constant_count; ++i) {
      constants_.push_back(Map(ir::ConstantId(i)));
    }
  }

  TypeId operator()(TypeId type) const { return types_[type.index()]; }
  Value operator()(Value value) const {
    return value.constant() ? constants_[value.constant().index()] : value;
  }

 private:
  TypeId Map(TypeId id) {
    ir::Types& types = module_.types;
    const ir::Type type = types[id];
    if (type.is_scalar() || type.is_vector()) return map_type_(id);
    if (type.is_pointer()) return types.WithPointee(id, (*this)(type.element));
    if (!type.is_array()) return id;
    return type.override_count
               ? types.OverrideSizedArray((*this)(type.element), type.override_count)
               : types.Array((*this)(type.element), type.count);
  }

  void RedefineStruct(TypeId id) {
    const ir::Type type = module_.types[id];
    if (!type.is_struct()) return;
    ir::Struct definition = module_.types.StructOf(id);
    bool changed = false;
    for (ir::Member& member : definition.members) {
      changed |= member.type != (*this)(member.type);
      member.type = (*this)(member.type);
    }
    if (!changed) return;
    module_.types.DefineStruct(id, std::move(definition.members), type.size, type.alignment,
                               definition.is_union);
  }

  Value Map(ir::ConstantId id) {
    const ir::Constant constant = module_.constants[id];
    if (constant.is_symbolic()) return id;
    const TypeId type = (*this)(constant.type);
    const ir::Type old_type = module_.types[constant.type];
    if (old_type.is_scalar() || old_type.is_vector()) {
      return type == constant.type ? id : map_constant_(id, type);
    }
    ValueList elements = module_.constants.Operands(id);
    for (Value& element : elements) element = (*this)(element);
    return module_.Remake(id, type, elements);
  }

  ir::Module& module_;
  MapType map_type_;
  MapConstant map_constant_;
  std::vector<TypeId> types_;
  std::vector<Value> constants_;
};

void Retype(ir::Function& function, const Mapping& mapping) {
  function.result_type = mapping(function.result_type);
  for (const InstId parameter : function.parameters) {
    function.SetType(parameter, mapping(function[parameter].type));
  }
  for (const InstId inst : function.AllInsts()) {
    function.SetType(inst, mapping(function[inst].type));
    for (uint32_t i = 0; i < function[inst].operand_count; ++i) {
      function.SetOperand(inst, i, mapping(function.operand(inst, i)));
    }
  }
}

}  // namespace

void ReplaceTypes(ir::Module& module, MapType map_type, MapConstant map_constant) {
  const Mapping mapping(module, map_type, map_constant);
  for (const ir::GlobalId id : module.globals) {
    module[id].type = mapping(module[id].type);
    module[id].initializer = mapping(module[id].initializer);
  }
  for (const ir::FunctionId id : module.functions) Retype(module[id], mapping);
}

}  // namespace refract::passes
