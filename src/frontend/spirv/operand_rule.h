// Helpers for the many instructions that are one op of the IR, once their operands have its types.
#pragma once

#include <algorithm>
#include <span>

#include "frontend/spirv/translator.h"

namespace refract::spirv_reader {

// What an instruction sees its operands as. With kIntegers, the sign makes no difference.
enum class Takes : uint8_t { kFloats, kBools, kIntegers, kSigned, kUnsigned };

struct OperandRule {
  Word instruction;
  Op op;
  Takes takes;
};

inline const OperandRule* FindRule(std::span<const OperandRule> rules, Word instruction) {
  const auto found = std::ranges::find(rules, instruction, &OperandRule::instruction);
  return found == rules.end() ? nullptr : &*found;
}

// Returns the operands from `position` on, of which there is at least one.
inline ValueList TakeOperands(Translator& t, Takes takes, size_t position = 0) {
  ValueList operands = t.OperandsFrom(position);
  if (operands.empty()) t.inst().Reject("it has too few operands");
  const ir::Type first = t.TypeInfo(operands[0]);
  if (takes == Takes::kFloats || takes == Takes::kBools) {
    if (takes == Takes::kFloats ? first.of_floats() : first.of_bools()) return operands;
    t.inst().Reject("its operands are not ", takes == Takes::kFloats ? "floats" : "bools");
  }
  const bool is_signed = takes == Takes::kIntegers ? first.of_signed() : takes == Takes::kSigned;
  for (Value& operand : operands) operand = is_signed ? t.Signed(operand) : t.Unsigned(operand);
  return operands;
}

inline Flags PrecisionOf(const Translator& t) {
  const bool is_precise = t.context().annotations.Of(t.inst().result).no_contraction;
  return is_precise ? Flags::kPrecise : Flags::kNone;
}

// Makes the result of an instruction that gives a struct of two members.
inline Value MakePair(Translator& t, Value first, Value second) {
  const TypeId type = t.result_type();
  if (!t.types()[type].is_struct() || t.types()[type].count != 2) {
    t.inst().Reject("its result is not a struct of two members");
  }
  return t.Assemble(type, {t.As(t.types().ElementOf(type, 0), first),
                           t.As(t.types().ElementOf(type, 1), second)});
}

}  // namespace refract::spirv_reader
