// The part of FunctionWriter for subgroup matrices, which SPIR-V calls cooperative matrices.

#include "backend/spirv/function_writer.h"
#include "backend/spirv/spellings.h"
#include "ir/subgroup_matrix.h"

namespace refract::spirv {

Word FunctionWriter::WriteSubgroupMatrixOp(ir::InstId inst) {
  const Op op = function_->op(inst);
  const ir::TypeId type = (*function_)[inst].type;
  if (ir::kMatrixTransfers.Has(op)) return WriteMatrixTransfer(inst);
  if (op == Op::kSubgroupMatrixFill) return FillMatrix(type, Operand(inst, 0));
  if (op == Op::kSubgroupMatrixMultiply || op == Op::kSubgroupMatrixMultiplyAdd)
    return WriteMatrixProduct(inst);
  const Op arithmetic = op == Op::kSubgroupMatrixScalarAdd   ? Op::kAdd
                        : op == Op::kSubgroupMatrixScalarSub ? Op::kSub
                                                             : Op::kMul;
  return Emit(InstructionFor(arithmetic, types_[types_[type].element]).number, type,
              {OperandId(inst, 0), FillMatrix(type, Operand(inst, 1))});
}

Word FunctionWriter::FillMatrix(ir::TypeId matrix, ir::Value scalar) {
  const Word component = Convert(types_[matrix].element, scalar);
  return Emit(spv::OpCompositeConstruct, matrix, {component});
}

Word FunctionWriter::WriteMatrixProduct(ir::InstId inst) {
  constexpr Word kSignedFactors = 0x3;
  constexpr Word kSignedSums = 0xC;
  const ir::TypeId type = (*function_)[inst].type;
  const auto is_signed = [&](ir::TypeId matrix) {
    return types_[types_[matrix].element].of_signed();
  };
  WordList operands = OperandIds(inst);
  if (operands.size() == 2) operands.push_back(IdOf(module_.Zero(type)));
  const Word signs = (is_signed(TypeOf(Operand(inst, 0))) ? kSignedFactors : 0) |
                     (is_signed(type) ? kSignedSums : 0);
  if (signs != 0) operands.push_back(signs);
  return Emit(kOpCooperativeMatrixMulAdd, type, operands);
}

Word FunctionWriter::WriteMatrixTransfer(ir::InstId inst) {
  const ir::Value array = Operand(inst, ir::kMatrixArray);
  ir::TypeId element = types_[types_.Pointee(TypeOf(array))].element;
  WordList chain = AccessChain(array);
  chain.push_back(OperandId(inst, ir::kMatrixOffset));
  Word stride = OperandId(inst, ir::kMatrixStride);
  // SPIR-V's stride would not count a vec3's padding, so we count in lanes instead.
  if (types_[element].lanes() == 3) {
    if (types_[TypeOf(array)].space == ir::Space::kWorkgroup) {
      Refuse(declarations_.span(),
             "Vulkan leaves the layout of a workgroup array of vec3 open, so it cannot hold a "
             "subgroup matrix; use vec4");
    }
    element = types_[element].element;
    chain.push_back(declarations_.U32(0));
    stride = Emit(spv::OpIMul, ir::kU32, {stride, declarations_.U32(4)});
  }

  const bool stores = function_->op(inst) == Op::kSubgroupMatrixStore;
  WordList operands = {Emit(spv::OpAccessChain, types_.WithPointee(TypeOf(array), element), chain)};
  if (stores) operands.push_back(OperandId(inst, ir::kStoredMatrix));
  operands.push_back(declarations_.U32(LiteralOf(Operand(inst, ir::kMatrixByColumns))));
  operands.push_back(stride);
  for (const Word word : MemoryOperands(inst)) operands.push_back(word);
  if (!stores) return Emit(kOpCooperativeMatrixLoad, (*function_)[inst].type, operands);
  code_.Add(kOpCooperativeMatrixStore, operands);
  return 0;
}

}  // namespace refract::spirv
