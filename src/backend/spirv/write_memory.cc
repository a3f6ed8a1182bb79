// The part of FunctionWriter that deals in pointers and in the order of memory accesses.

#include <algorithm>

#include "backend/spirv/function_writer.h"
#include "backend/spirv/limits.h"
#include "backend/spirv/spellings.h"
#include "ir/analysis.h"
#include "ir/typing.h"

namespace refract::spirv {
namespace {

Word SemanticsOf(Flags flags, bool has_memory_model) {
  Word memory = 0;
  if (Has(flags, Flags::kWorkgroupMemory)) memory |= spv::MemorySemanticsWorkgroupMemoryMask;
  if (Has(flags, Flags::kStorageMemory)) memory |= spv::MemorySemanticsUniformMemoryMask;
  if (Has(flags, Flags::kTextureMemory)) memory |= spv::MemorySemanticsImageMemoryMask;
  if (memory == 0) return 0;
  if (has_memory_model)
    memory |= spv::MemorySemanticsMakeAvailableMask | spv::MemorySemanticsMakeVisibleMask;
  return memory | spv::MemorySemanticsAcquireReleaseMask;
}

spv::Scope MemoryScopeOf(Flags flags, spv::Scope narrowest, spv::Scope widest) {
  if (Has(flags, Flags::kDeviceScope)) return widest;
  return Has(flags, Flags::kWorkgroupScope) ? spv::ScopeWorkgroup : narrowest;
}

}  // namespace

// Returns the root followed by every index. Drivers handle one chain from the root best.
WordList FunctionWriter::AccessChain(ir::Value pointer) {
  WordList chain;
  while (function_->Is(pointer, Op::kAccess) || function_->Is(pointer, Op::kLet)) {
    if (function_->Is(pointer, Op::kAccess)) chain.push_back(OperandId(pointer.inst(), 1));
    pointer = Operand(pointer.inst(), 0);
  }
  if (pointer.global()) {
    const Declarations::Variable variable = declarations_.Global(pointer.global());
    if (variable.wrapped) chain.push_back(declarations_.U32(0));
    if (variable.element != 0) chain.push_back(variable.element);
    chain.push_back(variable.id);
  } else {
    if (IsDeviceArray(types_, TypeOf(pointer))) chain.push_back(declarations_.U32(0));
    chain.push_back(IdOf(pointer));
  }
  std::ranges::reverse(chain);
  return chain;
}

Word FunctionWriter::Address(ir::Value pointer) {
  if (function_->Is(pointer, Op::kVar)) return IdOf(pointer);
  const WordList chain = AccessChain(pointer);
  RequireAtMost(chain.size() - 1, kMaxIndices, "an access", "indices", declarations_.span());
  return chain.size() == 1 ? chain[0] : Emit(spv::OpAccessChain, TypeOf(pointer), chain);
}

// We store the initial value, because OpVariable's own initializer would run only once per call,
// even for a variable in a loop.
Word FunctionWriter::WriteVar(ir::InstId inst) {
  const ir::Inst var = (*function_)[inst];
  const Word id = binary_.NewId();
  variables_.Add(spv::OpVariable, {declarations_.Type(var.type), id, spv::StorageClassFunction});
  constexpr size_t kWordsPerVariable = 4;
  RequireAtMost(variables_.words().size() / kWordsPerVariable, kMaxLocalVariables, "a function",
                "variables", declarations_.span());
  if (var.operand_count != 0) code_.Add(spv::OpStore, {id, OperandId(inst, 0)});
  return id;
}

Word FunctionWriter::WriteLoad(ir::InstId inst) {
  const Word pointer = Address(Operand(inst, 0));
  const Word id = binary_.NewId();
  code_.Add(spv::OpLoad, {declarations_.Type((*function_)[inst].type), id, pointer},
            MemoryOperands(inst));
  if (types_[(*function_)[inst].type].is_handle()) MarkChosenHandle(inst, pointer, id);
  return id;
}

void FunctionWriter::WriteStore(ir::InstId inst) {
  code_.Add(spv::OpStore, {Address(Operand(inst, 0)), OperandId(inst, 1)}, MemoryOperands(inst));
}

WordList FunctionWriter::MemoryOperands(ir::InstId inst) {
  const ir::Type pointer = types_[TypeOf(Operand(inst, 0))];
  const Flags flags = (*function_)[inst].flags;
  Word mask = 0;
  if (Has(flags, Flags::kVolatile)) {
    mask = spv::MemoryAccessVolatileMask;
    if (pointer.space == ir::Space::kStorage || pointer.space == ir::Space::kDevice) {
      shared_memory_ = shared_memory_ | Flags::kStorageMemory;
    }
  }
  // In Vulkan's memory model, barriers order only the accesses that have this mark.
  if (has_memory_model_ && pointer.access != ir::Access::kRead &&
      (pointer.space == ir::Space::kStorage || pointer.space == ir::Space::kWorkgroup)) {
    mask |= spv::MemoryAccessNonPrivatePointerMask;
  }
  if (pointer.space == ir::Space::kDevice) {
    return {mask | spv::MemoryAccessAlignedMask, types_[pointer.element].alignment};
  }
  return mask == 0 ? WordList() : WordList{mask};
}

// A runtime-sized array is always the last member of its variable's block.
Word FunctionWriter::WriteArrayLength(ir::InstId inst) {
  const ir::Value array = ir::LookThrough(*function_, Operand(inst, 0));
  const Word member = array.global() ? 0 : LiteralOf(Operand(array.inst(), 1));
  Word block = AccessChain(array)[0];
  if (const ir::GlobalId root = ir::RootOf(*function_, array).global()) {
    const Declarations::Variable variable = declarations_.Global(root);
    if (variable.element != 0) {
      block = Emit(spv::OpAccessChain, variable.element_pointer, {block, variable.element});
    }
  }
  return Emit(spv::OpArrayLength, ir::kU32, {block, member});
}

Word FunctionWriter::WriteCall(ir::InstId inst) {
  const ir::Inst call = (*function_)[inst];
  WordList operands = {declarations_.Function(Operand(inst, 0).function())};
  for (uint32_t i = 1; i < call.operand_count; ++i) {
    const ir::Value argument = Operand(inst, i);
    operands.push_back(types_[TypeOf(argument)].is_pointer() ? Address(argument) : IdOf(argument));
  }
  return Emit(spv::OpFunctionCall, call.type, operands);
}

Word FunctionWriter::WriteAtomic(ir::InstId inst) {
  const ir::Inst atomic = (*function_)[inst];
  const ir::Type pointer = types_[TypeOf(Operand(inst, 0))];
  const ir::Type type = types_[SpellingType(module_, *function_, inst)];
  if (type.bits == 64) {
    declarations_.Require(Feature::kInt64Atomics, spv::CapabilityInt64Atomics, "64-bit atomics");
  }

  const Word address = Address(Operand(inst, 0));
  const Word scope = declarations_.U32(pointer.space == ir::Space::kWorkgroup ? spv::ScopeWorkgroup
                                                                              : DeviceScope());
  const Word relaxed = declarations_.U32(spv::MemorySemanticsMaskNone);
  switch (atomic.op) {
    case Op::kAtomicLoad:
      return Emit(spv::OpAtomicLoad, atomic.type, {address, scope, relaxed});
    case Op::kAtomicStore:
      code_.Add(spv::OpAtomicStore, {address, scope, relaxed, OperandId(inst, 1)});
      return 0;
    case Op::kAtomicCompareExchange:
      return Emit(spv::OpAtomicCompareExchange, atomic.type,
                  {address, scope, relaxed, relaxed, OperandId(inst, 2), OperandId(inst, 1)});
    default:
      return Emit(InstructionFor(atomic.op, type).number, atomic.type,
                  {address, scope, relaxed, OperandId(inst, 1)});
  }
}

void FunctionWriter::WriteBarrier(ir::InstId inst) {
  const ir::Inst barrier = (*function_)[inst];
  const Word semantics = SemanticsOf(barrier.flags, has_memory_model_);
  shared_memory_ = shared_memory_ | barrier.flags;
  if (barrier.op == Op::kFence) {
    if (semantics == 0) return;
    // OpenCL C 1.2 has no scopes, and its programs count on mem_fence between work-groups.
    const bool reaches_device = Has(barrier.flags, Flags::kStorageMemory | Flags::kTextureMemory);
    const Word scope = reaches_device ? DeviceScope() : spv::ScopeWorkgroup;
    code_.Add(spv::OpMemoryBarrier, {declarations_.U32(scope), declarations_.U32(semantics)});
    return;
  }
  const bool is_subgroup = barrier.op == Op::kSubgroupBarrier;
  if (is_subgroup) RequireSubgroups(spv::CapabilityGroupNonUniform);
  const spv::Scope waiting = is_subgroup ? spv::ScopeSubgroup : spv::ScopeWorkgroup;
  code_.Add(spv::OpControlBarrier,
            {declarations_.U32(waiting),
             declarations_.U32(MemoryScopeOf(barrier.flags, waiting, DeviceScope())),
             declarations_.U32(semantics)});
}

}  // namespace refract::spirv
