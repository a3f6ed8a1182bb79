#include "backend/opencl/passes/keep_arrays_apart.h"

#include <cstdint>

#include "ir/analysis.h"

namespace refract::opencl {
namespace {

// Returns the local array or struct variable that the value points into, if there is one.
InstId AggregateBehind(const ir::Module& module, const ir::Function& function, Value value) {
  if (!value.inst() || !module.types[function[value.inst()].type].is_pointer()) return {};
  value = ir::LookThrough(function, value, {Op::kAccess, Op::kLet, Op::kOffset, Op::kPointerCast});
  if (!function.Is(value, Op::kVar)) return {};
  const ir::Type type = module.types[module.types.Pointee(function[value.inst()].type)];
  return type.is_array() || type.is_struct() ? value.inst() : InstId();
}

// Whether the addresses of two different local aggregates are stored, put in an aggregate, or
// chosen by a `select` or an `if`.
bool MixesAggregates(const ir::Module& module, const ir::Function& function) {
  constexpr ir::OpSet kKeepers = {Op::kVar,   Op::kStore,     Op::kSelect,
                                  Op::kYield, Op::kConstruct, Op::kInsert};
  InstId first;
  for (const InstId inst : function.AllInsts()) {
    if (!kKeepers.Has(function.op(inst))) continue;
    const uint32_t first_value = function.op(inst) == Op::kStore ? 1 : 0;
    for (uint32_t index = first_value; index < function[inst].operand_count; ++index) {
      const InstId aggregate = AggregateBehind(module, function, function.operand(inst, index));
      if (!first) first = aggregate;
      if (aggregate && aggregate != first) return true;
    }
  }
  return false;
}

}  // namespace

void KeepArraysApart(ir::Module& module) {
  for (const ir::FunctionId id : module.functions) {
    module[id].never_inline |= MixesAggregates(module, module[id]);
  }
}

}  // namespace refract::opencl
