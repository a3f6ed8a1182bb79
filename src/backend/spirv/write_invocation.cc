// The part of FunctionWriter for built-in inputs and subgroup ops.

#include "backend/spirv/function_writer.h"
#include "backend/spirv/spellings.h"
#include "ir/op_table.h"
#include "ir/typing.h"

namespace refract::spirv {
namespace {

spv::GroupOperation GroupOperationOf(Op op) {
  if (op == Op::kSubgroupInclusiveAdd || op == Op::kSubgroupInclusiveMul)
    return spv::GroupOperationInclusiveScan;
  const bool is_exclusive = op == Op::kSubgroupExclusiveAdd || op == Op::kSubgroupExclusiveMul;
  return is_exclusive ? spv::GroupOperationExclusiveScan : spv::GroupOperationReduce;
}

spv::Capability CapabilityOf(Op op) {
  switch (op) {
    case Op::kSubgroupElect:
      return spv::CapabilityGroupNonUniform;
    case Op::kSubgroupAll:
    case Op::kSubgroupAny:
      return spv::CapabilityGroupNonUniformVote;
    case Op::kSubgroupBallot:
    case Op::kSubgroupBroadcast:
    case Op::kSubgroupBroadcastFirst:
      return spv::CapabilityGroupNonUniformBallot;
    case Op::kSubgroupShuffle:
    case Op::kSubgroupShuffleXor:
      return spv::CapabilityGroupNonUniformShuffle;
    case Op::kSubgroupShuffleUp:
    case Op::kSubgroupShuffleDown:
      return spv::CapabilityGroupNonUniformShuffleRelative;
    default:
      return ir::kQuadOps.Has(op) ? spv::CapabilityGroupNonUniformQuad
                                  : spv::CapabilityGroupNonUniformArithmetic;
  }
}

}  // namespace

Word FunctionWriter::WriteBuiltIn(ir::InstId inst) {
  const Op op = function_->op(inst);
  const ir::TypeId type = (*function_)[inst].type;
  if (ir::kSubgroupInputs.Has(op)) RequireSubgroups(spv::CapabilityGroupNonUniform);
  if (op == Op::kSampleIndex) binary_.Require(spv::CapabilitySampleRateShading);
  if (op == Op::kPrimitiveIndex) binary_.Require(spv::CapabilityGeometry);
  if (op == Op::kBaseVertex || op == Op::kBaseInstance)
    binary_.Require(spv::CapabilityDrawParameters);
  if (op == Op::kViewIndex) binary_.Require(spv::CapabilityMultiView);
  if (op == Op::kBarycentrics) binary_.Require(spv::CapabilityFragmentBarycentricKHR);
  if (op != Op::kSampleMask)
    return Emit(spv::OpLoad, type, {declarations_.BuiltInVariable(op, type, function_id_)});

  const ir::TypeId masks_type = types_.Array(type, 1);
  const Word masks =
      Emit(spv::OpLoad, masks_type, {declarations_.BuiltInVariable(op, masks_type, function_id_)});
  return Emit(spv::OpCompositeExtract, type, {masks, 0});
}

Word FunctionWriter::WriteSubgroupOp(ir::InstId inst) {
  Op op = function_->op(inst);
  // Before SPIR-V 1.5, only a constant can choose the lane to broadcast.
  if (op == Op::kSubgroupBroadcast && !Operand(inst, 1).constant()) op = Op::kSubgroupShuffle;
  const spv::Capability capability = CapabilityOf(op);
  RequireSubgroups(capability);

  const bool is_arithmetic = capability == spv::CapabilityGroupNonUniformArithmetic;
  WordList operands = {declarations_.U32(spv::ScopeSubgroup)};
  if (is_arithmetic) operands.push_back(GroupOperationOf(op));
  for (const Word id : OperandIds(inst)) operands.push_back(id);
  if (ir::kQuadOps.Has(op) && op != Op::kQuadBroadcast) {
    const Word direction = op == Op::kQuadSwapX ? 0 : op == Op::kQuadSwapY ? 1 : 2;
    operands.push_back(declarations_.U32(direction));
  }
  const ir::Type type = types_[SpellingType(module_, *function_, inst)];
  return Emit(InstructionFor(op, type).number, (*function_)[inst].type, operands);
}

void FunctionWriter::RequireSubgroups(spv::Capability capability) {
  declarations_.Require(Feature::kSubgroups, capability, "subgroup operations");
}

}  // namespace refract::spirv
