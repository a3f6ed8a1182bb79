#include "backend/opencl/passes/widen_stored_bools.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "ir/rewrite.h"
#include "ir/type_parts.h"
#include "passes/common/replace_types.h"

namespace refract::opencl {
namespace {

bool IsAggregate(const ir::Type& type) { return type.is_composite() && !type.is_vector(); }

bool NeedsExactLayouts(const ir::Types& types) {
  auto has_bool = ir::HasPartOfKind(types, ir::TypeKind::kBool);
  ir::TypePredicate<> has_triple(types, [&](TypeId part) { return types[part].lanes() == 3; });
  const auto could_follow_gap = [&](const ir::Member& member) {
    return member.offset != 0 && IsAggregate(types[member.type]);
  };
  for (uint32_t index = 0; index < types.size(); ++index) {
    const TypeId id(index);
    if (!IsAggregate(types[id]) || !has_bool(id)) continue;
    if (has_triple(id)) return true;
    if (types[id].is_struct() &&
        std::ranges::any_of(types.StructOf(id).members, could_follow_gap)) {
      return true;
    }
  }
  return false;
}

// ReplaceTypes widened every bool. This narrows again those that are plain values, and not in
// memory or in an aggregate.
void RestoreValues(const ir::Module& module, const ir::Function& original, ir::Function& function) {
  const auto is_bool = [&](TypeId type) { return module.types[type].of_bools(); };
  const auto restore_type = [&](InstId inst) {
    if (is_bool(original[inst].type)) function.SetType(inst, original[inst].type);
  };
  if (is_bool(original.result_type)) function.result_type = original.result_type;
  for (const InstId parameter : function.parameters) restore_type(parameter);
  for (const InstId inst : function.AllInsts()) {
    restore_type(inst);
    for (uint32_t index = 0; index < function[inst].operand_count; ++index) {
      const Value operand = original.operand(inst, index);
      if (operand.constant() && is_bool(module.TypeOf(operand))) {
        function.SetOperand(inst, index, operand);
      }
    }
  }
}

// Converts the bools that the instruction takes out of memory or an aggregate, or puts into one.
void ConvertAtBorder(ir::Builder& builder, InstId inst) {
  ir::Function& function = builder.function();
  const ir::Inst record = function[inst];
  const auto wide = [&](Value value) {
    return builder.types().WithScalar(builder.TypeOf(value), ir::kU32);
  };
  if (record.op == Op::kLoad || record.op == Op::kExtract) {
    const ir::ValueList operands = function.operands(inst);
    if (!builder.TypeInfo(inst).of_bools() || builder.TypeInfo(operands[0]).is_vector()) return;
    function.Rewrite(inst, Op::kConvert,
                     {builder.Emit(record.op, wide(inst), operands, record.flags)});
    function.SetFlags(inst, ir::Flags::kNone);
    return;
  }
  if (builder.TypeInfo(inst).is_vector()) return;
  for (uint32_t index = 0; index < record.operand_count; ++index) {
    const Value operand = function.operand(inst, index);
    if (builder.TypeInfo(operand).of_bools()) {
      function.SetOperand(inst, index, builder.Convert(wide(operand), operand));
    }
  }
}

}  // namespace

void WidenStoredBools(ir::Module& module) {
  if (!NeedsExactLayouts(module.types)) return;
  std::vector<ir::Function> originals;
  originals.reserve(module.functions.size());
  for (const ir::FunctionId id : module.functions) originals.push_back(module[id]);
  passes::ReplaceTypes(
      module,
      [&](TypeId id) {
        return module.types[id].of_bools() ? module.types.WithScalar(id, ir::kU32) : id;
      },
      [&](Value constant, TypeId to) { return ir::Builder(module).Convert(to, constant); });
  for (size_t index = 0; index < originals.size(); ++index) {
    RestoreValues(module, originals[index], module[module.functions[index]]);
  }
  ir::ForEach(module, {Op::kVar, Op::kLoad, Op::kStore, Op::kConstruct, Op::kExtract, Op::kInsert},
              ConvertAtBorder);
}

}  // namespace refract::opencl
