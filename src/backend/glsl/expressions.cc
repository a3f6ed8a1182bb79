#include <algorithm>
#include <array>
#include <utility>

#include "backend/glsl/dialect.h"
#include "backend/glsl/spellings.h"
#include "base/concat.h"

namespace refract::glsl {
namespace {

using text::Precedence;

// GLSL's operators compare whole vectors, and these functions compare each lane.
constexpr ir::OpTable<text::Spelling> kLaneComparisons = {
    {Op::kEq, "equal"},         {Op::kNe, "notEqual"},    {Op::kLt, "lessThan"},
    {Op::kLe, "lessThanEqual"}, {Op::kGt, "greaterThan"}, {Op::kGe, "greaterThanEqual"}};

// ES does not let a shader choose between coarse and fine.
struct Derivative {
  Op op{};
  std::string_view es, desktop;
};
constexpr ir::OpTable<Derivative> kDerivatives = {
    {Op::kDpdxCoarse, "dFdx", "dFdxCoarse"},       {Op::kDpdxFine, "dFdx", "dFdxFine"},
    {Op::kDpdyCoarse, "dFdy", "dFdyCoarse"},       {Op::kDpdyFine, "dFdy", "dFdyFine"},
    {Op::kFwidthCoarse, "fwidth", "fwidthCoarse"}, {Op::kFwidthFine, "fwidth", "fwidthFine"}};

constexpr ir::OpSet kOfSubgroups =
    ir::kSubgroupOps | ir::kSubgroupInputs | ir::OpSet{Op::kSubgroupBarrier};

}  // namespace

std::string_view Dialect::Spelling(Op op, const ir::Type& type) const {
  if (type.is_vector() && ir::kComparisonOps.Has(op)) return kLaneComparisons[op].floats;
  const Derivative& derivative = kDerivatives[op];
  if (!derivative.es.empty()) return is_es() ? derivative.es : derivative.desktop;
  return kSpellings[op].For(type);
}

// Returns the function that makes this type from unsigned words.
std::string Dialect::BitcastFunction(TypeId to) {
  const ir::Type type = types()[to];
  const std::string_view name = NameOf(to);
  if (!type.of_floats()) return std::string(name);
  if (type.bits == 32) return "uintBitsToFloat";
  return type.bits == 16 ? "unpackFloat2x16" : "packDouble2x32";
}

void Dialect::PrintOperation(InstId inst, Precedence context) {
  const Op op = function().op(inst);
  if (kOfSubgroups.Has(op)) RefuseFeature(Feature::kSubgroups, "subgroups");
  if (ir::kInvocationOps.Has(op)) return PrintBuiltInInput(inst);
  if (ir::kAtomicOps.Has(op)) return PrintAtomic(inst);
  if (ir::kTextureOps.Has(op)) return PrintTextureOperation(inst);
  switch (op) {
    case Op::kConvert:
      return PrintCast(TypeOf(inst), operand(inst, 0), context);
    case Op::kBitcast:
      return PrintBitcast(inst);
    case Op::kConstruct:
      if (!TypeInfo(inst).is_array() && !TypeInfo(inst).is_struct()) break;
      return PrintAggregate(TypeOf(inst), function().operands(inst));
    case Op::kSelect:
      if (!TypeInfo(operand(inst, 0)).is_vector()) break;
      return Put("mix(", operand(inst, 2), ", ", operand(inst, 1), ", ", operand(inst, 0), ')');
    case Op::kNot:
      if (!TypeInfo(inst).is_vector() || !TypeInfo(inst).of_bools()) break;
      return PrintCall("not", inst);
    // In GLSL a block is volatile, and not an access to it.
    case Op::kLoad:
      return Put(operand(inst, 0));
    case Op::kStore: {
      const Value place = operand(inst, 0);
      if (Has(function()[inst].flags, Flags::kVolatile)) return Put(place, " = ", operand(inst, 1));
      if (!place.global() || module()[place.global()].varying.role != ir::OutputRole::kSampleMask)
        break;
      return Put(place, " = int(", operand(inst, 1), ')');
    }
    case Op::kArrayLength:
      return Put("uint(", text::Postfix(operand(inst, 0)), ".length())");
    case Op::kDiscard:
      return Put("discard");
    case Op::kBarrier:
    case Op::kFence:
      return PrintBarrier(inst);
    default:
      break;
  }
  PrintCommonForm(inst, context);
}

// NarrowOperators has left no cast of more than one pair of halves, or of more than one double.
void Dialect::PrintBitcast(InstId inst) {
  const Value value = operand(inst, 0);
  const ir::Type from = TypeInfo(value);
  const ir::Type to = TypeInfo(inst);
  if (from.bits == 32 && to.bits == 32 && from.of_floats() != to.of_floats()) {
    if (from.of_signed()) return PrintCall("intBitsToFloat", inst);
    if (to.of_signed()) return PrintCall("floatBitsToInt", inst);
  }

  std::string_view to_words;
  if (from.of_floats()) {
    to_words = from.bits == 32   ? "floatBitsToUint"
               : from.bits == 16 ? "packFloat2x16"
                                 : "unpackDouble2x32";
  } else if (from.of_signed() && to.of_floats()) {
    to_words = NameOf(types().UnsignedLike(TypeOf(value)));
  }
  NameOf(TypeOf(value));  // Refuses an integer that is not a word.
  const std::string from_words = BitcastFunction(TypeOf(inst));
  if (to_words.empty()) return PrintCall(from_words, inst);
  if (to.of_unsigned()) return PrintCall(to_words, inst);
  Put(from_words, '(', to_words, '(', value, "))");
}

// GLSL has no atomic load, store or subtraction.
void Dialect::PrintAtomic(InstId inst) {
  const Value place = operand(inst, 0);
  switch (function().op(inst)) {
    case Op::kAtomicLoad:
      if (TypeInfo(place).access == ir::Access::kRead) return Put(place);
      return Put("atomicOr(", place, ", ", module().Zero(TypeOf(inst)), ')');
    case Op::kAtomicStore:
      return PrintCall("atomicExchange", inst);
    case Op::kAtomicSub:
      return Put("atomicAdd(", place, ", -", text::Postfix(operand(inst, 1)), ')');
    default:
      return PrintCall(kSpellings[function().op(inst)].integers, inst);
  }
}

void Dialect::PrintBarrier(InstId inst) {
  RequireVersion(GlslVersion::k310Es, "memory barriers");
  const ir::Inst record = function()[inst];
  const bool is_compute = stage() == Stage::kCompute;
  const auto calls = std::to_array<std::pair<bool, std::string_view>>(
      {{Has(record.flags, Flags::kWorkgroupMemory) && is_compute, "memoryBarrierShared()"},
       {Has(record.flags, Flags::kStorageMemory), "memoryBarrierBuffer()"},
       {Has(record.flags, Flags::kTextureMemory), "memoryBarrierImage()"},
       {record.op == Op::kBarrier, "barrier()"}});
  bool is_first = true;
  for (const auto& [is_needed, call] : calls) {
    if (!is_needed) continue;
    if (!std::exchange(is_first, false)) {
      Put(';');
      context_.out.NewLine();
    }
    Put(call);
  }
}

}  // namespace refract::glsl
