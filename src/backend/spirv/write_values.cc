// The part of FunctionWriter for ops on values that no single row of the op table can spell.

#include <spirv/unified1/GLSL.std.450.h>

#include "backend/spirv/function_writer.h"
#include "backend/spirv/limits.h"

namespace refract::spirv {
namespace {

// Returns the opcode that converts between two types of numbers.
spv::Op ConversionOf(const ir::Type& from, const ir::Type& to) {
  if (from.of_floats()) {
    if (to.of_floats()) return spv::OpFConvert;
    return to.of_signed() ? spv::OpConvertFToS : spv::OpConvertFToU;
  }
  if (to.of_floats()) return from.of_signed() ? spv::OpConvertSToF : spv::OpConvertUToF;
  if (from.bits == to.bits) return spv::OpBitcast;
  return from.of_signed() ? spv::OpSConvert : spv::OpUConvert;
}

}  // namespace

Word FunctionWriter::WriteConstruct(ir::InstId inst) {
  const ir::Inst construct = (*function_)[inst];
  RequireAtMost(construct.operand_count, kMaxOperands, "a constructor", "elements",
                declarations_.span());
  if (construct.operand_count == 1 && TypeOf(Operand(inst, 0)) == construct.type) {
    return OperandId(inst, 0);
  }
  return Emit(spv::OpCompositeConstruct, construct.type, OperandIds(inst));
}

Word FunctionWriter::Splat(ir::TypeId vector, Word scalar) {
  return Emit(spv::OpCompositeConstruct, vector, WordList(types_[vector].count, scalar));
}

Word FunctionWriter::WriteExtract(ir::InstId inst) {
  const ir::TypeId type = (*function_)[inst].type;
  const ir::Value composite = Operand(inst, 0);
  const ir::Value index = Operand(inst, 1);
  if (module_.IsKnown(index) && LiteralOf(index) < types_[TypeOf(composite)].count) {
    return Emit(spv::OpCompositeExtract, type, {IdOf(composite), LiteralOf(index)});
  }
  return Emit(spv::OpVectorExtractDynamic, type, {IdOf(composite), IdOf(index)});
}

Word FunctionWriter::WriteSwizzle(ir::InstId inst) {
  const ir::Inst swizzle = (*function_)[inst];
  WordList operands(2, OperandId(inst, 0));
  for (uint32_t i = 1; i < swizzle.operand_count; ++i) {
    operands.push_back(LiteralOf(Operand(inst, i)));
  }
  return Emit(spv::OpVectorShuffle, swizzle.type, operands);
}

Word FunctionWriter::WriteSelect(ir::InstId inst) {
  const ir::TypeId type = (*function_)[inst].type;
  Word condition = OperandId(inst, 0);
  // Before SPIR-V 1.4, one bool can choose only between scalars.
  if (!binary_.IsAtLeast(4) && TypeOf(Operand(inst, 0)) == ir::kBool && types_[type].is_vector()) {
    condition = Splat(types_.WithScalar(type, ir::kBool), condition);
  }
  return Emit(spv::OpSelect, type, {condition, OperandId(inst, 1), OperandId(inst, 2)});
}

// SPIR-V's extended multiply and its frexp each return two results in a struct, and we take one.
Word FunctionWriter::WriteHalfOfPair(ir::InstId inst) {
  const ir::Inst half = (*function_)[inst];
  const ir::TypeId first = TypeOf(Operand(inst, 0));
  const bool is_product = half.op == ir::Op::kMulHigh;
  const ir::TypeId second = is_product ? first : types_.WithScalar(first, ir::kI32);
  const Word pair_type = binary_.SharedType(
      spv::OpTypeStruct, {declarations_.Type(first), declarations_.Type(second)});
  const spv::Op multiply = types_[first].of_signed() ? spv::OpSMulExtended : spv::OpUMulExtended;
  const Word pair =
      is_product ? Emit(multiply, pair_type, OperandIds(inst))
                 : Emit(spv::OpExtInst, pair_type,
                        {binary_.GlslInstructions(), GLSLstd450FrexpStruct, OperandId(inst, 0)});
  return Emit(spv::OpCompositeExtract, half.type, {pair, half.op != ir::Op::kFrexpFraction});
}

Word FunctionWriter::WritePackedDot(ir::InstId inst) {
  const ir::Inst dot = (*function_)[inst];
  declarations_.Require(Feature::kIntegerDot, spv::CapabilityDotProduct, "packed dot products");
  binary_.Require(spv::CapabilityDotProductInput4x8BitPacked);
  if (!binary_.IsAtLeast(6)) binary_.RequireExtension("SPV_KHR_integer_dot_product");
  return Emit(
      dot.op == ir::Op::kDot4I8Packed ? spv::OpSDot : spv::OpUDot, dot.type,
      {OperandId(inst, 0), OperandId(inst, 1), spv::PackedVectorFormatPackedVectorFormat4x8Bit});
}

// Without NoContraction, drivers assume that converting an integer or a wider float to a float and
// back changes nothing, and remove both conversions.
Word FunctionWriter::WriteConvert(ir::InstId inst) {
  const ir::Type to = types_[(*function_)[inst].type];
  const ir::Type from = types_[TypeOf(Operand(inst, 0))];
  const Word id = Convert((*function_)[inst].type, Operand(inst, 0));
  if (from.of_floats() && (to.of_integers() || (to.of_floats() && from.bits != to.bits))) {
    binary_.Decorate(id, spv::DecorationNoContraction);
  }
  return id;
}

Word FunctionWriter::Convert(ir::TypeId type, ir::Value value) {
  const Word id = IdOf(value);
  if (TypeOf(value) == type) return id;
  const ir::Type from = types_[TypeOf(value)];
  const ir::Type to = types_[type];
  if (from.of_bools()) {
    return Emit(spv::OpSelect, type, {id, IdOf(module_.Number(type, 1)), IdOf(module_.Zero(type))});
  }
  if (to.of_bools()) {
    return Emit(from.of_floats() ? spv::OpFUnordNotEqual : spv::OpINotEqual, type,
                {id, IdOf(module_.Zero(TypeOf(value)))});
  }
  const spv::Op conversion = ConversionOf(from, to);
  if (conversion == spv::OpUConvert && to.of_signed()) {  // OpUConvert's result must be unsigned.
    return Emit(spv::OpBitcast, type, {Emit(conversion, types_.UnsignedLike(type), {id})});
  }
  return Emit(conversion, type, {id});
}

}  // namespace refract::spirv
