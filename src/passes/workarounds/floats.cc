#include "passes/workarounds/floats.h"

#include <algorithm>
#include <utility>

#include "ir/composites.h"
#include "ir/rewrite.h"
#include "passes/legalize/expand_ops.h"
#include "passes/workarounds/halves.h"
#include "passes/workarounds/never.h"

namespace refract::workarounds {
namespace {

// The driver cannot fold the result of one of `ops` to zero, because its operands are hidden
// already.
bool MayBeSeenAsZero(Builder& b, Value value, const ir::OpSet& ops) {
  ir::Module& module = b.module();
  if (value.inst()) return !ops.Has(b.function().op(value.inst()));
  return !AllLanes(module, value, [&](Value lane) { return module.FloatOf(lane) != 0.0; });
}

void HideZeros(ir::Module& module, const ir::OpSet& ops) {
  if (!std::ranges::all_of(module.entry_points, &ir::EntryPoint::strict_floats)) return;
  if (!HasOnlyComputeStages(module)) return;
  for (const ir::FunctionId id : module.functions) {
    ir::Function& function = module[id];
    Value never;
    ir::ForEach(module, function, ops, [&](Builder& b, InstId inst) {
      if (!b.TypeInfo(inst).of_floats()) return;
      for (uint32_t index = 0; index < function[inst].operand_count; ++index) {
        const Value x = function.operand(inst, index);
        if (!MayBeSeenAsZero(b, x, ops)) continue;
        if (!never) never = EmitNever(b);
        // The other choice is 3 and not 1, because drivers turn a select between 0 and 1 into a
        // conversion of the condition, and optimize that.
        function.SetOperand(inst, index, b.Emit(Op::kSelect, {never, b.Like(x, 3), x}));
      }
    });
  }
}

// Returns the scalar type from which a conversion of floats starts, and the one that it gives.
std::pair<TypeId, TypeId> ScalarsOfConversion(const Builder& b, InstId inst) {
  const Op op = b.function().op(inst);
  if (op == Op::kPack2x16Float) return {ir::kF32, ir::kF16};
  if (op == Op::kUnpack2x16Float) return {ir::kF16, ir::kF32};
  return {b.types().ScalarOf(b.TypeOf(b.function().operand(inst, 0))),
          b.types().ScalarOf(b.TypeOf(inst))};
}

bool IsWiderFloat(TypeId scalar) { return scalar == ir::kF32 || scalar == ir::kF64; }

// A render stage has no workgroup id for EmitNever, so there the flipped bits depend on the two
// halves in `word`. Only a half whose bits are all ones changes. That is a NaN, and it stays one.
Value FlipsForNans(Builder& b, Value word) {
  const auto flips = [&](uint32_t half, uint32_t bits) {
    const Value all_ones = b.Emit(Op::kEq, {b.Emit(Op::kAnd, {word, b.U32(half)}), b.U32(half)});
    return b.Emit(Op::kSelect, {all_ones, b.U32(bits), b.U32(0)});
  };
  return b.Emit(Op::kOr, {flips(0xffff, 3), flips(0xffff0000, 0x30000)});
}

}  // namespace

void HideRoundedHalves(ir::Module& module) {
  const bool is_compute = HasOnlyComputeStages(module);
  bool widens = false;
  ir::ForEach(module, {Op::kConvert, Op::kUnpack2x16Float}, [&](Builder& b, InstId inst) {
    const auto [from, to] = ScalarsOfConversion(b, inst);
    widens |= from == ir::kF16 && IsWiderFloat(to);
  });
  if (!widens) return;
  ir::ForEach(module, {Op::kConvert, Op::kPack2x16Float}, [&](Builder& b, InstId inst) {
    const auto [from, to] = ScalarsOfConversion(b, inst);
    if (!IsWiderFloat(from) || to != ir::kF16) return;
    ir::Function& function = b.function();
    const ir::Inst conversion = function[inst];
    const Value rounded =
        b.Emit(conversion.op, conversion.type, function.operands(inst), conversion.flags);
    // The bits that might flip are in both halves of the word.
    const Value zero =
        is_compute ? b.Emit(Op::kSelect, {EmitNever(b), b.U32(0x30003), b.U32(0)}) : Value();
    const auto hide = [&](Value word) {
      return b.Emit(Op::kXor, {word, zero ? zero : FlipsForNans(b, word)});
    };
    function.Replace(
        inst, conversion.op == Op::kConvert ? ChangeBitsOfHalves(b, rounded, hide) : hide(rounded));
  });
}

void ChangeSignsAsBits(ir::Module& module) {
  ir::ForEach(module, {Op::kAbs, Op::kNeg, Op::kNegNoWrap}, [](Builder& b, InstId inst) {
    ir::Function& function = b.function();
    const ir::Type type = b.TypeInfo(inst);
    if (!type.of_floats() || type.bits == 64) return;
    const uint32_t signs = type.bits == 16 ? 0x80008000 : 0x80000000;
    const bool is_abs = function.op(inst) == Op::kAbs;
    const auto change = [&](Value bits) {
      return b.Emit(is_abs ? Op::kAnd : Op::kXor, {bits, b.Like(bits, is_abs ? ~signs : signs)});
    };
    const Value x = function.operand(inst, 0);
    if (type.bits == 16) return function.Replace(inst, ChangeBitsOfHalves(b, x, change));
    const Value bits = b.Bitcast(b.types().Vector(ir::kU32, type.lanes()), x);
    function.Replace(inst, b.Bitcast(b.TypeOf(x), change(bits)));
  });
}

void SaturateHalvesInTwoSteps(ir::Module& module) {
  ir::ForEach(module, {Op::kSaturate}, [](Builder& b, InstId inst) {
    const ir::Type type = b.TypeInfo(inst);
    if (!type.is_vector() || type.bits != 16) return;
    const Value x = b.function().operand(inst, 0);
    b.function().Rewrite(inst, Op::kMaxNumber,
                         {b.Emit(Op::kMinNumber, {x, b.Like(x, 1)}), b.Like(x, 0)});
  });
}

void ExpandNormalizedBytes(ir::Module& module) {
  constexpr ir::OpSet kOps = {Op::kPack4x8Snorm, Op::kPack4x8Unorm, Op::kUnpack4x8Snorm,
                              Op::kUnpack4x8Unorm};
  Budget added = passes::kExpansionBudget;
  ir::ForEach(module, kOps,
              [&](Builder& b, InstId inst) { added.Spend(passes::Expand(b, inst), b.span()); });
}

void HideZerosInSumsAndProducts(ir::Module& module) {
  HideZeros(module, {Op::kAdd, Op::kSub, Op::kMul, Op::kAddNoWrap, Op::kSubNoWrap, Op::kMulNoWrap,
                     Op::kFma, Op::kMix, Op::kCross});
}

void HideZerosInDivisionsAndDots(ir::Module& module) { HideZeros(module, {Op::kDiv, Op::kDot}); }

}  // namespace refract::workarounds
