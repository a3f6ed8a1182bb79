#include "backend/text/passes/hoist_constant_tables.h"

#include "base/memoize.h"
#include "ir/builder.h"
#include "ir/type_parts.h"
#include "passes/common/add_table.h"

namespace refract::text {

void HoistConstantTables(ir::Module& module) {
  IdMap<ir::ConstantId, ir::GlobalId> tables;
  const auto table_of = [&](ir::Value constant, Span span) {
    return Memoize(tables, constant.constant(),
                   [&] { return passes::AddTable(module, ir::Space::kConstant, constant, span); });
  };

  auto holds_matrix = ir::HasPartOfKind(module.types, ir::TypeKind::kSubgroupMatrix);
  for (const ir::FunctionId id : module.functions) {
    ir::Function& function = module[id];
    if (!function.MayUse({Op::kExtract})) continue;
    ir::Builder builder(module, function);
    IdMap<ir::InstId, ir::Value> addresses;  // The address of each element loaded from a table.
    for (const ir::InstId inst : function.AllInsts()) {
      if (function.op(inst) != Op::kExtract) continue;
      const ir::Value composite = function.operand(inst, 0);
      // No global can hold a subgroup matrix, but a constant that holds one is all zeros.
      if (module.IsZero(composite) && holds_matrix(module.TypeOf(composite))) {
        function.Replace(inst, module.Zero(function[inst].type));
        continue;
      }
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
