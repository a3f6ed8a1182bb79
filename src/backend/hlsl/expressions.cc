#include <utility>

#include "backend/hlsl/dialect.h"
#include "backend/hlsl/spellings.h"
#include "ir/op_table.h"

namespace refract::hlsl {

using text::Precedence;

std::string_view Dialect::Spelling(Op op, const ir::Type& type) const {
  return SpellingOf(op, type);
}

std::string Dialect::BitcastFunction(TypeId to) {
  const ir::Type type = types()[to];
  NameOf(to);  // Records what the type needs.
  return Concat(type.of_floats()   ? "asfloat"
                : type.of_signed() ? "asint"
                                   : "asuint",
                type.bits == 16 ? "16" : "");
}

// Returns the function that the instruction's expression must pass through, if any.
std::string_view Dialect::WrapperOf(InstId inst) {
  const ir::Inst record = function()[inst];
  if (record.type != ir::kVoid && record.op != Op::kCall && !context_.schedule.IsUsed(inst)) {
    // DXC warns of an unused value, and cannot compile a cast to void for Vulkan.
    return Helper("template <typename T>\nvoid", "rf_ignore", "(T value) {}");
  }
  if (!Has(record.flags, Flags::kPrecise) || !types()[record.type].of_floats()) return {};
  // `precise` qualifies a variable, and covers the arithmetic that leads to it.
  return Helper("template <typename T>\nT", "rf_precise",
                "(T value) {\n  precise T result = value;\n  return result;\n}");
}

void Dialect::PrintOperation(InstId inst, Precedence context) {
  const bool typed_before = std::exchange(types_literals_, NeedsTypedLiterals(inst));
  const std::string_view wrapper = WrapperOf(inst);
  if (!wrapper.empty()) Put(wrapper, '(');
  PrintPlainOperation(inst, wrapper.empty() ? context : Precedence::kAny);
  if (!wrapper.empty()) Put(')');
  types_literals_ = typed_before;
}

void Dialect::PrintPlainOperation(InstId inst, Precedence context) {
  const Op op = function().op(inst);
  if (ir::kInvocationOps.Has(op)) return Put(context_.invocation(op));
  if (ir::kSubgroupOps.Has(op)) context_.types.Require(Feature::kSubgroups, "a subgroup operation");
  if (ir::kTextureOps.Has(op)) return PrintTextureOperation(inst);
  switch (op) {
    case Op::kLoad:
    case Op::kStore:
      return PrintAccess(inst, context);
    case Op::kArrayLength:
      return PrintArrayLength(inst, context);
    case Op::kCall:
      if (PrintAtomicCall(inst)) return;
      break;
    case Op::kLet:
      if (StartsDeclaration(inst) && PrintInitializer(operand(inst, 0))) return;
      break;
    case Op::kConstruct:
      if (IsAggregate(inst)) return PrintAggregate(inst);
      break;
    case Op::kSplat:
      return PrintSplat(TypeOf(inst), operand(inst, 0), context);
    case Op::kBitcast:
      if (TypeInfo(inst).of_floats() || TypeInfo(operand(inst, 0)).of_floats()) break;
      [[fallthrough]];  // Between integers a cast keeps the bits too, and it is easier to read.
    case Op::kConvert:
      // For Vulkan, DXC would first cut the integer to 16 bits. A float holds every integer that
      // is in a half's range, so this still rounds only once.
      if (const ir::Type from = TypeInfo(operand(inst, 0));
          from.of_integers() && from.bits == 32 && types().ScalarOf(TypeOf(inst)) == ir::kF16) {
        return Put(TypeOf(inst), '(', types().WithScalar(TypeOf(inst), ir::kF32), '(',
                   operand(inst, 0), "))");
      }
      return PrintCast(TypeOf(inst), operand(inst, 0), context);
    case Op::kSelect:
      if (!TypeInfo(operand(inst, 0)).is_vector()) break;
      return PrintCall("select", inst);
    case Op::kSign:
      return Put(TypeOf(inst), "(sign(", operand(inst, 0), "))");  // HLSL's gives integers.
    case Op::kQuantizeToF16:
      return Put("f16tof32(f32tof16(", operand(inst, 0), "))");
    case Op::kMatrixTimesVector:
    case Op::kVectorTimesMatrix:
    case Op::kMatrixTimesMatrix:
      return Put("mul(", operand(inst, 1), ", ", operand(inst, 0), ')');
    case Op::kDiscard:
      return Put("discard");
    case Op::kBarrier:
    case Op::kSubgroupBarrier:
    case Op::kFence:
      return PrintBarrier(inst);
    default:
      break;
  }
  const std::string_view name = kSpellings[op].floats;
  if (!name.empty() && function()[inst].operand_count != 0 &&
      types().ScalarOf(TypeOf(operand(inst, 0))) == ir::kF64 &&
      Spelling(op, types()[ir::kF64]).empty()) {
    Refuse(function().span_of(inst), Concat("HLSL has no '", name, "' for doubles"));
  }
  PrintCommonForm(inst, context);
}

// The lanes of a wave run in step, so a subgroup barrier has only to order memory.
void Dialect::PrintBarrier(InstId inst) {
  const Flags flags = function()[inst].flags;
  const bool waits = function().op(inst) == Op::kBarrier;
  const bool orders_device = Has(flags, Flags::kStorageMemory | Flags::kTextureMemory);
  // Only a compute shader may order workgroup memory.
  const bool orders_group = has_workgroup_memory_ && Has(flags, Flags::kWorkgroupMemory);
  if (orders_group && orders_device) {
    Put("All");
  } else {
    Put(orders_group || (waits && !orders_device) ? "Group" : "Device");
  }
  Put(waits ? "MemoryBarrierWithGroupSync()" : "MemoryBarrier()");
}

}  // namespace refract::hlsl
