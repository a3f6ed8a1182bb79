#include "passes/common/replace_types.h"

#include <cstdint>
#include <utility>

#include "base/budget.h"
#include "base/concat.h"
#include "base/error.h"
#include "base/id.h"
#include "base/memoize.h"
#include "ir/map_operands.h"

namespace refract::passes {
namespace {

// Maps each type and constant to its replacement, and caches the answers.
class Mapping {
 public:
  Mapping(ir::Module& module, MapType map_type, MapConstant map_constant)
      : module_(module), map_type_(map_type), map_constant_(map_constant) {}

  TypeId operator()(TypeId type) {
    if (!types_.Get(type)) {
      types_[type] = type;  // Ends the recursion if a struct points to itself.
      const TypeId mapped = Map(type);
      types_[type] = mapped;
    }
    return types_[type];
  }

  Value operator()(Value value) {
    const ir::ConstantId constant = value.constant();
    return constant ? Memoize(constants_, constant, [&] { return Map(constant); }) : value;
  }

 private:
  TypeId Map(TypeId id) {
    ir::Types& types = module_.types;
    const ir::Type type = types[id];
    if (type.is_scalar() || type.is_vector()) return map_type_(id);
    if (type.is_pointer()) return types.WithPointee(id, (*this)(type.element));
    if (type.is_struct()) return MapStruct(id);
    if (!type.is_array()) return id;
    const TypeId element = (*this)(type.element);
    if (uint64_t{type.count} * types.Stride(element) > limits::kMaxTypeBytes) {
      Refuse(DiagnosticCode::kLimit, {},
             Concat("an array is larger than ", SizePast(limits::kMaxTypeBytes),
                    " once its elements have a type that the device has"));
    }
    return type.override_count ? types.OverrideSizedArray(element, type.override_count)
                               : types.Array(element, type.count);
  }

  TypeId MapStruct(TypeId id) {
    ir::Types& types = module_.types;
    ir::Struct definition = types.StructOf(id);
    bool outgrows_layout = false;
    for (ir::Member& member : definition.members) {
      const TypeId old = std::exchange(member.type, (*this)(member.type));
      outgrows_layout |= types.Stride(member.type) > types.Stride(old);
    }
    if (outgrows_layout) return types.NaturalStruct(definition.name, std::move(definition.members));
    types.DefineStruct(id, std::move(definition.members), types[id].size, types[id].alignment,
                       definition.is_union);
    return id;
  }

  Value Map(ir::ConstantId id) {
    const ir::Constant constant = module_.constants[id];
    if (constant.is_symbolic()) return id;
    const TypeId type = (*this)(constant.type);
    const ir::Type old_type = module_.types[constant.type];
    if (old_type.is_scalar() || old_type.is_vector()) {
      return type == constant.type ? id : map_constant_(id, type);
    }
    return ir::MapElements(module_, id, type, *this);
  }

  ir::Module& module_;
  MapType map_type_;
  MapConstant map_constant_;
  IdMap<TypeId, TypeId> types_;
  IdMap<ir::ConstantId, Value> constants_;
};

void Retype(ir::Function& function, Mapping& mapping) {
  function.result_type = mapping(function.result_type);
  for (const InstId parameter : function.parameters) {
    function.SetType(parameter, mapping(function[parameter].type));
  }
  for (const InstId inst : function.AllInsts()) {
    function.SetType(inst, mapping(function[inst].type));
    ir::MapOperands(function, inst, mapping);
    if (function.op(inst) != ir::Op::kSwitch) continue;
    for (const ir::BlockId block : function.blocks(inst)) {
      ValueList labels = function.labels(block);
      for (Value& label : labels) label = mapping(label);
      function.SetLabels(block, labels, function[block].is_default);
    }
  }
}

}  // namespace

void ReplaceTypes(ir::Module& module, MapType map_type, MapConstant map_constant) {
  Mapping mapping(module, map_type, map_constant);
  for (const ir::GlobalId id : module.globals) {
    module[id].type = mapping(module[id].type);
    module[id].initializer = mapping(module[id].initializer);
  }
  for (const ir::FunctionId id : module.functions) Retype(module[id], mapping);
}

}  // namespace refract::passes
