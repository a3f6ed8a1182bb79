#include "backend/text/passes/hoist_constant_tables.h"

#include "ir/builder.h"

namespace refract::text {

using ir::Op;

void HoistConstantTables(ir::Module& module) {
  IdMap<ir::ConstantId, ir::GlobalId> tables;
  const auto table_of = [&](ir::Value constant, Span span) {
    ir::GlobalId& table = tables[constant.constant()];
    if (!table) {
      const ir::TypeId pointer =
          module.types.Pointer(ir::Space::kConstant, module.TypeOf(constant), ir::Access::kRead);
      table = module.AddGlobal({.name = module.names.Intern("table"),
                                .span = span,
                                .type = pointer,
                                .initializer = constant});
    }
    return table;
  };

  for (const ir::FunctionId id : module.functions) {
    ir::Function& function = module[id];
    if (!function.MayUse({Op::kExtract})) continue;
    ir::Builder builder(module, function);
    IdMap<ir::InstId, ir::Value> addresses;  // The address of each element loaded from a table.
    for (const ir::InstId inst : function.AllInsts()) {
      if (function.op(inst) != Op::kExtract) continue;
      const ir::Value composite = function.operand(inst, 0);
      ir::Value base;
      if (composite.constant() && builder.TypeInfo(composite).is_array()) {
        base = table_of(composite, function.span_of(inst));
      } else if (composite.inst() && !function.name_of(composite.inst())) {
        base = addresses.Get(composite.inst());
      }
      if (!base) continue;
      builder.MoveBefore(inst);
      addresses[inst] = builder.Emit(Op::kAccess, {base, function.operand(inst, 1)});
      function.Rewrite(inst, Op::kLoad, {addresses[inst]});
    }
  }
}

}  // namespace refract::text
