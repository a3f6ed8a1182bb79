#include "passes/legalize/int64/scalarize.h"

#include <algorithm>
#include <array>

#include "ir/composites.h"
#include "ir/op_table.h"
#include "ir/rewrite.h"

namespace refract::passes {
namespace {

constexpr ir::OpSet kLaneOps =
    ir::OpsIn(ir::Category::kConversion, ir::Category::kArithmetic, ir::Category::kLogic,
              ir::Category::kShift, ir::Category::kComparison) |
    ir::OpSet{Op::kConstruct, Op::kSplat, Op::kSwizzle, Op::kSelect, Op::kAbs,
              Op::kSign,      Op::kMin,   Op::kMax,     Op::kClamp};

bool IsWideVector(const ir::Type& type) {
  return type.is_vector() && type.of_integers() && type.bits == 64;
}

// The scalars of several scalars and vectors, in order.
ValueList LanesOf(Builder& builder, ir::Values values) {
  ValueList lanes;
  for (const Value value : values) {
    for (uint32_t lane = 0; lane < builder.TypeInfo(value).lanes(); ++lane) {
      lanes.push_back(Lane(builder, value, lane));
    }
  }
  return lanes;
}

// Bitcasts between two 64-bit lanes and four 32-bit lanes.
ValueList BitcastHalves(Builder& builder, TypeId type, Value value) {
  const TypeId scalar = builder.types().ScalarOf(type);
  ValueList halves;
  for (uint32_t half = 0; half < 2; ++half) {
    halves.push_back(
        builder.types()[type].lanes() == 2
            ? builder.Bitcast(scalar, builder.Swizzle(value, std::array{2 * half, 2 * half + 1}))
            : builder.Bitcast(builder.types().Vector(scalar, 2), builder.Extract(value, half)));
  }
  return LanesOf(builder, halves);
}

ValueList ComputeLanes(Builder& builder, const ir::Inst& inst, const ValueList& operands) {
  const uint32_t count = builder.types()[inst.type].lanes();
  if (inst.op == Op::kConstruct) return LanesOf(builder, operands);
  if (inst.op == Op::kSplat) return ValueList(count, operands[0]);
  if (inst.op == Op::kBitcast && builder.TypeInfo(operands[0]).lanes() != count) {
    return BitcastHalves(builder, inst.type, operands[0]);
  }

  ValueList lanes;
  for (uint32_t lane = 0; lane < count; ++lane) {
    if (inst.op == Op::kSwizzle) {
      lanes.push_back(builder.Emit(Op::kExtract, {operands[0], operands[lane + 1]}));
      continue;
    }
    ValueList scalars = operands;
    for (Value& operand : scalars) operand = Lane(builder, operand, lane);
    lanes.push_back(builder.Emit(inst.op, builder.types().ScalarOf(inst.type), scalars));
  }
  return lanes;
}

}  // namespace

void ScalarizeInt64(ir::Module& module, ir::Function& function) {
  ir::ForEach(module, function, kLaneOps, [&](Builder& builder, ir::InstId inst) {
    const ir::Type result = module.types[function[inst].type];
    const ValueList operands = function.operands(inst);
    const auto is_wide = [&](Value operand) { return IsWideVector(builder.TypeInfo(operand)); };
    if (!result.is_vector() || (!IsWideVector(result) && std::ranges::none_of(operands, is_wide))) {
      return;
    }
    function.Rewrite(inst, Op::kConstruct, ComputeLanes(builder, function[inst], operands));
  });
}

}  // namespace refract::passes
