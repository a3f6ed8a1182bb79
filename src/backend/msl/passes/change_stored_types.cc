#include "backend/msl/passes/change_stored_types.h"

#include <vector>

#include "backend/msl/passes/stored_types.h"
#include "ir/composites.h"
#include "ir/map_operands.h"
#include "ir/queries.h"
#include "ir/rewrite.h"

namespace refract::msl {
namespace {

TypeId AsColumns(ir::Types& types, TypeId leaf) {
  return types[leaf].is_matrix() ? types.Array(types[leaf].element, types[leaf].count) : leaf;
}

TypeId AsWords(ir::Types& types, TypeId leaf) {
  return types[leaf].of_bools() ? types.WithScalar(leaf, ir::kU32) : leaf;
}

TypeId AsBits(ir::Types& types, TypeId leaf) {
  return types.ScalarOf(leaf) == ir::kF16 ? types.WithScalar(leaf, ir::kU16) : leaf;
}

// Only WGSL keeps matrices and bools in memory. It cannot cast a pointer or keep one in a struct,
// so neither case is handled here.
class SpaceRewriter {
 public:
  SpaceRewriter(ir::Module& module, Space space, StoredLeaf stored_leaf)
      : module_(module), space_(space), stored_(module, stored_leaf) {}

  void Run() {
    bool changes = false;
    for (const ir::GlobalId id : module_.globals) {
      ir::Global& global = module_[id];
      if (Retyped(global.type) == global.type) continue;
      changes = true;
      global.type = Retyped(global.type);
      global.initializer = stored_.Of(global.initializer);
    }
    if (!changes) return;
    for (const ir::FunctionId id : module_.functions) {
      ir::Function& function = module_[id];
      for (uint32_t index = 0; index < function.inst_count(); ++index) {
        function.SetType(InstId(index), Retyped(function[InstId(index)].type));
      }
    }
    ir::ForEach(module_, {Op::kLoad, Op::kStore},
                [&](Builder& builder, InstId inst) { RewriteAccess(builder, inst); });
  }

 private:
  TypeId Retyped(TypeId id) {
    const ir::Type type = module_.types[id];
    if (!type.is_pointer() || type.space != space_) return id;
    return module_.types.WithPointee(id, stored_.Of(type.element));
  }

  void RewriteAccess(Builder& builder, InstId inst) {
    ir::Function& function = builder.function();
    const Value pointer = function.operand(inst, 0);
    if (builder.TypeInfo(pointer).space != space_) return;
    const bool loads = function.op(inst) == Op::kLoad;
    const TypeId type = builder.TypeOf(loads ? inst : function.operand(inst, 1));
    if (stored_.Of(type) == type) return;
    if (loads) return function.Replace(inst, Load(builder, pointer, type));
    Store(builder, pointer, function.operand(inst, 1));
    function.Remove(inst);
  }

  Value Load(Builder& builder, Value pointer, TypeId id) {
    const ir::Type type = module_.types[id];
    if (stored_.Of(id) == id) return builder.Load(pointer);
    if (type.of_bools()) {
      return builder.Emit(Op::kNe, {builder.Load(pointer), module_.Zero(stored_.Of(id))});
    }
    if (!type.is_matrix()) return builder.Call(Reader(builder.TypeOf(pointer), id), {pointer});
    return BuildFromParts(builder, id, /*as_loop=*/false, [&](Value index) {
      return builder.Load(builder.Emit(Op::kAccess, {pointer, index}));
    });
  }

  void Store(Builder& builder, Value pointer, Value value) {
    const TypeId id = builder.TypeOf(value);
    const ir::Type type = module_.types[id];
    if (stored_.Of(id) == id || value.constant()) {
      builder.Store(pointer, stored_.Of(value));
    } else if (type.of_bools()) {
      builder.Store(pointer, builder.Convert(stored_.Of(id), value));
    } else if (type.is_matrix()) {
      for (uint32_t index = 0; index < type.count; ++index) {
        const Value column = builder.Extract(value, index);
        builder.Store(builder.AccessElement(pointer, index), column);
      }
    } else {
      builder.Call(Writer(builder.TypeOf(pointer), id), {pointer, value});
    }
  }

  // Returns a function that loads a whole array or struct, converting each part.
  ir::FunctionId Reader(TypeId pointer, TypeId aggregate) {
    if (const ir::FunctionId known = readers_.Get(aggregate)) return known;
    const ir::FunctionId id = readers_[aggregate] = module_.AddFunction("load_whole", aggregate);
    Builder builder(module_, module_[id]);
    const Value from = module_[id].AddParameter(pointer, module_.names.Intern("from"));
    const Value whole = builder.Named("whole", builder.Var(aggregate, module_.Zero(aggregate)));
    ForEachPart(builder, aggregate, module_.types[aggregate].is_array(), [&](Value index) {
      const Value to = builder.Emit(Op::kAccess, {whole, index});
      const TypeId part = builder.TypeInfo(to).element;
      builder.Store(to, Load(builder, builder.Emit(Op::kAccess, {from, index}), part));
    });
    builder.Emit(Op::kReturn, {builder.Load(whole)});
    return id;
  }

  // Returns a function that stores a whole array or struct, converting each part.
  ir::FunctionId Writer(TypeId pointer, TypeId aggregate) {
    if (const ir::FunctionId known = writers_.Get(aggregate)) return known;
    const ir::FunctionId id = writers_[aggregate] = module_.AddFunction("store_whole");
    Builder builder(module_, module_[id]);
    const Value to = module_[id].AddParameter(pointer, module_.names.Intern("to"));
    const Value whole = module_[id].AddParameter(aggregate, module_.names.Intern("whole"));
    ForEachPart(builder, aggregate, module_.types[aggregate].is_array(), [&](Value index) {
      const Value part = builder.Emit(Op::kExtract, {whole, index});
      Store(builder, builder.Emit(Op::kAccess, {to, index}), part);
    });
    return id;
  }

  ir::Module& module_;
  Space space_;
  StoredTypes stored_;
  IdMap<TypeId, ir::FunctionId> readers_, writers_;  // By the original type.
};

}  // namespace

void StoreMatricesAsColumns(ir::Module& module) {
  for (const Space space : {Space::kConstant, Space::kWorkgroup}) {
    SpaceRewriter(module, space, AsColumns).Run();
  }
}

void StoreWorkgroupBoolsAsWords(ir::Module& module) {
  SpaceRewriter(module, Space::kWorkgroup, AsWords).Run();
}

void DefineHalfTablesByBits(ir::Module& module) {
  StoredTypes stored(module, AsBits);
  std::vector<ir::GlobalId> tables = module.globals;
  std::erase_if(tables, [&](ir::GlobalId id) {
    const TypeId type = module.types.Pointee(module[id].type);
    return module.types[module[id].type].space != ir::Space::kConstant || stored.Of(type) == type;
  });
  if (tables.empty()) return;

  // A constant cannot contain a cast, so a table keeps its type if a constant holds its address.
  const IdMap<ir::GlobalId, bool> in_constants = ir::GlobalsInConstants(module);
  IdMap<ir::GlobalId, TypeId> original_types;
  for (const ir::GlobalId id : tables) {
    if (in_constants.Get(id)) continue;
    ir::Global& table = module[id];
    original_types[id] = table.type;
    table.type = module.types.WithPointee(table.type, stored.Of(module.types.Pointee(table.type)));
    table.initializer = stored.Of(table.initializer);
  }
  ir::MapOperands(module, [&](Builder& builder, Value operand) {
    const TypeId original = original_types.Get(operand.global());
    return original ? builder.Emit(Op::kPointerCast, original, {operand}) : operand;
  });
}

}  // namespace refract::msl
