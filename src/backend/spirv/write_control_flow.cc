// The part of FunctionWriter that turns nested blocks into labels, merges and branches.

#include <utility>

#include "backend/spirv/function_writer.h"
#include "backend/spirv/limits.h"

namespace refract::spirv {
namespace {

spv::LoopControlMask LoopControl(ir::Flags flags) {
  if (Has(flags, ir::Flags::kUnroll)) return spv::LoopControlUnrollMask;
  if (Has(flags, ir::Flags::kDontUnroll)) return spv::LoopControlDontUnrollMask;
  return spv::LoopControlMaskNone;
}

}  // namespace

Word FunctionWriter::WriteControlFlow(ir::InstId inst) {
  switch (function_->op(inst)) {
    case Op::kIf:
      return WriteIf(inst);
    case Op::kLoop:
      WriteLoop(inst);
      break;
    case Op::kSwitch:
      WriteSwitch(inst);
      break;
    case Op::kBreak:
      BranchTo(exits_.break_label);
      break;
    case Op::kContinue:
      BranchTo(exits_.continue_label);
      break;
    case Op::kBreakUnless:
      WriteBreakUnless(inst);
      break;
    case Op::kReturn:
      EndBlock(function_->result_type == ir::kVoid ? spv::OpReturn : spv::OpReturnValue,
               OperandIds(inst));
      break;
    case Op::kUnreachable:
      // Every path through a continuing block must lead to the back edge.
      if (!exits_.in_continuing) EndBlock(spv::OpUnreachable);
      break;
    case Op::kDiscard:
      WriteDiscard();
      break;
    default:
      break;  // A yield's operand goes into the phi of its if.
  }
  return 0;
}

Word FunctionWriter::WriteIf(ir::InstId inst) {
  const ir::BlockId then_block = function_->first_block(inst);
  const ir::BlockId else_block = function_->second_block(inst);
  const ir::TypeId type = (*function_)[inst].type;
  const Word then_label = binary_.NewId();
  const Word merge = binary_.NewId();
  const Word else_label = (*function_)[else_block].first ? binary_.NewId() : merge;
  code_.Add(spv::OpSelectionMerge, {merge, spv::SelectionControlMaskNone});
  EndBlock(spv::OpBranchConditional, {OperandId(inst, 0), then_label, else_label});

  WordList incoming;
  const auto write_arm = [&](Word label, ir::BlockId block) {
    StartBlock(label);
    WriteBlock(block);
    if (type != ir::kVoid) {
      incoming.insert(incoming.end(), {OperandId((*function_)[block].last, 0), label_});
    }
    BranchTo(merge);
  };
  write_arm(then_label, then_block);
  if (else_label != merge) write_arm(else_label, else_block);
  StartBlock(merge);
  return type == ir::kVoid ? 0 : Emit(spv::OpPhi, type, incoming);
}

void FunctionWriter::WriteLoop(ir::InstId inst) {
  const Word header = binary_.NewId();
  const Word body = binary_.NewId();
  const Word continuing = binary_.NewId();
  const Word merge = binary_.NewId();
  BranchTo(header);
  StartBlock(header);
  WordList operands = {merge, continuing, LoopControl((*function_)[inst].flags)};
  if (const uint32_t count = function_->unroll_count_of(inst); count != 0 && binary_.IsAtLeast(4)) {
    operands.back() |= spv::LoopControlPartialCountMask;
    operands.push_back(count);
  }
  code_.Add(spv::OpLoopMerge, operands);
  BranchTo(body);

  const Exits outer = exits_;
  exits_.break_label = merge;
  exits_.continue_label = continuing;
  StartBlock(body);
  WriteBlock(function_->first_block(inst));
  BranchTo(continuing);

  exits_.continue_label = header;
  exits_.in_continuing = true;
  StartBlock(continuing);
  WriteBlock(function_->second_block(inst));
  BranchTo(header);
  exits_ = outer;
  StartBlock(merge);
}

// A branch that leaves the loop needs no merge block.
void FunctionWriter::WriteBreakUnless(ir::InstId inst) {
  const ir::BlockId block = function_->parent(inst);
  const bool is_back_edge = block == function_->second_block((*function_)[block].owner);
  const Word next = is_back_edge ? exits_.continue_label : binary_.NewId();
  EndBlock(spv::OpBranchConditional, {OperandId(inst, 0), next, exits_.break_label});
  if (!is_back_edge) StartBlock(next);
}

void FunctionWriter::WriteSwitch(ir::InstId inst) {
  const SmallVector<ir::BlockId> cases = function_->blocks(inst);
  WordList case_labels;
  WordList targets;  // Literals and labels in turn.
  Word default_label = 0;
  size_t target_count = 0;
  for (const ir::BlockId block : cases) {
    const Word label = case_labels.emplace_back(binary_.NewId());
    // The default case needs no labels, and Mesa would emit a comparison for each.
    if ((*function_)[block].is_default) {
      default_label = label;
      continue;
    }
    for (const ir::Value value : function_->labels(block)) {
      for (const Word word : declarations_.Literal(value.constant())) targets.push_back(word);
      targets.push_back(label);
      ++target_count;
    }
  }
  RequireAtMost(target_count, kMaxSwitchLabels, "a switch", "cases", declarations_.span());

  const Word merge = binary_.NewId();
  code_.Add(spv::OpSelectionMerge, {merge, spv::SelectionControlMaskNone});
  code_.Add(spv::OpSwitch, {OperandId(inst, 0), default_label}, targets);
  const Word outer_break = std::exchange(exits_.break_label, merge);
  for (size_t i = 0; i < cases.size(); ++i) {
    StartBlock(case_labels[i]);
    WriteBlock(cases[i]);
    BranchTo(merge);
  }
  exits_.break_label = outer_break;
  StartBlock(merge);
}

void FunctionWriter::WriteDiscard() {
  if (!declarations_.IsAvailable(Feature::kDemote)) {
    EndBlock(spv::OpKill);  // EmulateDemotion has left nothing else in the block.
    return;
  }
  declarations_.Require(Feature::kDemote, spv::CapabilityDemoteToHelperInvocation, "discards");
  code_.Add(spv::OpDemoteToHelperInvocation);
}

void FunctionWriter::StartBlock(Word label) {
  code_.Add(spv::OpLabel, {label});
  label_ = label;
  line_span_ = {};
}

void FunctionWriter::EndBlock(spv::Op terminator, Words operands) {
  code_.Add(terminator, operands);
  label_ = 0;
}

void FunctionWriter::BranchTo(Word label) {
  if (label_ != 0) EndBlock(spv::OpBranch, {label});
}

}  // namespace refract::spirv
