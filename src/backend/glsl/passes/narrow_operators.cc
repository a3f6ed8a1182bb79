#include "backend/glsl/passes/narrow_operators.h"

#include <array>

#include "ir/ops/formula.h"
#include "ir/rewrite.h"

namespace refract::glsl {
namespace {

using enum ir::Op;

void RewriteLogic(Builder& b, InstId inst) {
  ir::Function& function = b.function();
  const ir::Type type = b.TypeInfo(inst);
  if (!type.of_bools()) return;
  const Op op = function.op(inst);
  const Value left = function.operand(inst, 0);
  const Value right = function.operand(inst, 1);
  if (op == kXor) return function.Rewrite(inst, kNe, {left, right});
  if (type.is_vector()) {
    const TypeId words = b.types().Vector(ir::kU32, type.count);
    return function.Rewrite(inst, kConvert,
                            {b.Emit(op, {b.Convert(words, left), b.Convert(words, right)})});
  }
  const Value decided = b.module().Bool(op == kOr);
  function.Rewrite(inst, kSelect, {left, op == kOr ? decided : right, op == kOr ? right : decided});
}

void SelectByLanes(Builder& b, InstId inst) {
  const ValueList operands = b.function().operands(inst);
  if (!b.TypeInfo(operands[0]).is_vector() || b.TypeInfo(inst).of_floats()) return;
  b.function().Replace(inst, ir::Formula(b).Build(b.TypeOf(inst), [&](uint32_t lane) {
    return b.Emit(kSelect, {b.Extract(operands[0], lane), b.Extract(operands[1], lane),
                            b.Extract(operands[2], lane)});
  }));
}

// The printer might otherwise write the `if` as a ?:.
void YieldThroughVariable(Builder& b, InstId inst) {
  if (!b.TypeInfo(inst).is_array() && !b.TypeInfo(inst).is_struct()) return;
  ir::Function& function = b.function();
  const Value chosen = b.Named("chosen", b.Var(b.TypeOf(inst)));
  const InstId plain = b.If(function.operand(inst, 0));
  for (const size_t side : {0, 1}) {
    for (const InstId moved : function.Insts(function.blocks(inst)[side])) {
      if (function.op(moved) == kYield)
        function.Rewrite(moved, kStore, {chosen, function.operand(moved, 0)});
      function.Place(moved, function.blocks(plain)[side]);
    }
  }
  function.Replace(inst, b.Load(chosen));
}

// One function of GLSL converts two halves, or one double.
bool NeedsTwoCalls(const ir::Type& type) {
  return type.of_floats() && type.lanes() == (type.bits == 16 ? 4 : 2) && type.bits != 32;
}

Value BitcastByHalves(Builder& b, TypeId to, Value value) {
  if (b.TypeOf(value) == to) return value;
  const TypeId half_type = b.types().Vector(b.types().ScalarOf(to), b.types()[to].count / 2);
  const auto half = [&](uint32_t which) {
    if (b.TypeInfo(value).count == 2) return b.Bitcast(half_type, b.Extract(value, which));
    return b.Bitcast(half_type, b.Swizzle(value, std::array{2 * which, (2 * which) + 1}));
  };
  return b.Construct(to, {half(0), half(1)});
}

void RewriteBitcast(Builder& b, InstId inst) {
  const Value value = b.function().operand(inst, 0);
  const ir::Type from = b.TypeInfo(value);
  const ir::Type to = b.TypeInfo(inst);
  if (!NeedsTwoCalls(from) && !NeedsTwoCalls(to)) return;
  const TypeId words = b.types().Vector(ir::kU32, from.size / 4);
  const auto cast = [&](TypeId type, Value x, const ir::Type& other) {
    return NeedsTwoCalls(other) ? BitcastByHalves(b, type, x) : b.Bitcast(type, x);
  };
  b.function().Replace(inst, cast(b.TypeOf(inst), cast(words, value, from), to));
}

}  // namespace

void NarrowOperators(ir::Module& module, const Options& options) {
  ir::ForEach(module, {kAnd, kOr, kXor}, RewriteLogic);
  if (options.glsl_version == GlslVersion::k300Es) {
    ir::ForEach(module, {kSelect}, SelectByLanes);
    ir::ForEach(module, {kIf}, YieldThroughVariable);
  }
  ir::ForEach(module, {kBitcast}, RewriteBitcast);
}

}  // namespace refract::glsl
