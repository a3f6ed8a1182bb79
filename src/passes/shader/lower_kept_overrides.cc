#include "passes/shader/lower_kept_overrides.h"

#include <utility>
#include <vector>

#include "base/budget.h"
#include "base/concat.h"
#include "ir/analysis.h"
#include "ir/map_operands.h"
#include "passes/common/symbolic_constants.h"

namespace refract::passes {
namespace {

// Returns an expression that is the host's value for the override, or else `fallback`.
Value WithDefault(ir::Module& module, ir::ConstantId reference, Value fallback) {
  ir::Override& original = module.overrides[module.constants[reference].bits];
  const TypeId type = original.type;
  ir::Override twin = original;
  twin.name = module.names.InternOwn(Concat(module.names[original.name], "_twin"));
  twin.initializer = module.Number(type, 1);
  original.initializer = module.Zero(type);
  module.overrides.push_back(twin);
  const Value other = module.OverrideValue(static_cast<uint32_t>(module.overrides.size() - 1));
  const Value is_set = module.Expression(Op::kEq, ir::kBool, {reference, other}, twin.span);
  return module.Expression(Op::kSelect, type, {is_set, reference, fallback}, twin.span);
}

void StoreInitializersInEntryPoints(ir::Module& module) {
  const std::vector<ir::CallGraph::Uses> uses = ir::CallGraph(module).OfEntryPoints();
  for (size_t index = 0; index < uses.size(); ++index) {
    Builder builder(module, module[module.entry_points[index].function]);
    builder.MoveToStart(ir::Function::body());
    for (const GlobalId id : uses[index].globals) {
      builder.SetSpan(module[id].span);
      if (module.IsSymbolic(module[id].initializer)) builder.Store(id, module[id].initializer);
    }
  }
  for (const GlobalId id : module.globals) {
    Value& initializer = module[id].initializer;
    if (module.IsSymbolic(initializer)) initializer = module.Zero(module.TypeOf(initializer));
  }
}

// Returns the op that agrees with `op` wherever that is defined, and is defined everywhere.
Op TotalForm(Op op, const ir::Type& operand, const ir::Type& result) {
  switch (op) {
    case Op::kAndThen:
      return Op::kAnd;
    case Op::kOrElse:
      return Op::kOr;
    case Op::kShl:
      return Op::kShlMasked;
    case Op::kShr:
      return Op::kShrMasked;
    case Op::kDiv:
      return result.of_integers() ? Op::kDivTotal : op;
    case Op::kRem:
      return result.of_integers() ? Op::kRemTotal : op;
    case Op::kConvert:
      return operand.of_floats() && result.of_integers() ? Op::kConvertClamped : op;
    default:
      return op;
  }
}

Value Compute(Builder& builder, ir::ConstantId id, ValueList operands) {
  const ir::Module& module = builder.module();
  const ir::Constant constant = module.constants[id];
  if (constant.kind == ir::ConstantKind::kOverride) {
    const Value value = builder.Emit(Op::kLet, constant.type, {id});
    builder.function().SetName(value.inst(), module.overrides[constant.bits].name);
    return value;
  }
  const ir::Type first = builder.TypeInfo(operands[0]);
  if (constant.op == Op::kExtract && !module.IsKnown(operands[1])) {
    operands[1] = builder.Emit(
        Op::kMin, {builder.Convert(ir::kU32, operands[1]), builder.U32(first.count - 1)});
  }
  return builder.Emit(TotalForm(constant.op, first, module.types[constant.type]), constant.type,
                      operands);
}

}  // namespace

void NumberOverrides(ir::Module& module) {
  for (const ir::EntryPoint& entry : module.entry_points) {
    if (!module.IsSymbolic(entry.subgroup_size)) continue;
    Refuse(module[entry.function].span,
           "an override that decides @subgroup_size cannot be kept; give it a value");
  }
  const std::vector<uint32_t> ids = SpecializationIds(module);
  for (size_t index = 0; index < ids.size(); ++index) module.overrides[index].id = ids[index];

  SymbolicMap resolved(module);
  const auto resolve = [&](Value value) {
    return resolved.Map(value, [&](ir::ConstantId id, const ValueList& parts) -> Value {
      const ir::Constant constant = module.constants[id];
      if (constant.kind == ir::ConstantKind::kExpression)
        return module.Expression(constant.op, constant.type, parts, constant.span);
      return module.IsSymbolic(parts[0]) ? WithDefault(module, id, parts[0]) : id;
    });
  };
  for (const GlobalId id : module.globals) module[id].initializer = resolve(module[id].initializer);
  ReplaceKeptSizes(module, [&](Value size, Span /*span*/) { return resolve(size); });
  ir::MapOperands(module, [&](Builder& /*builder*/, Value operand) { return resolve(operand); });
}

void ExpandOverrideExpressions(ir::Module& module) {
  StoreInitializersInEntryPoints(module);
  Budget instructions(limits::kMaxCopiedInstructions,
                      "computing the kept overrides in each function needs more instructions");
  for (const FunctionId id : module.functions) {
    ir::Function& function = module[id];
    Builder builder(module, function);
    builder.MoveToStart(ir::Function::body());
    SymbolicMap computed(module);
    for (const InstId inst : function.AllInsts()) {
      builder.SetSpan(function.span_of(inst));
      ir::MapOperands(function, inst, [&](Value operand) {
        return computed.Map(operand, [&](ir::ConstantId part, ValueList operands) {
          instructions.Spend(1, builder.span());
          return Compute(builder, part, std::move(operands));
        });
      });
    }
  }
}

}  // namespace refract::passes
