#pragma once

#include <utility>
#include <vector>

#include "backend/spirv/binary.h"
#include "backend/spirv/declarations.h"
#include "base/source_set.h"
#include "ir/module.h"

namespace refract::spirv {

// Writes legalized functions, one after another. Each group of methods has a file of its own.
class FunctionWriter {
 public:
  // With `sources`, instructions get OpLine.
  FunctionWriter(ir::Module& module, Binary& binary, Declarations& declarations, SourceSet* sources)
      : module_(module),
        types_(module.types),
        binary_(binary),
        declarations_(declarations),
        sources_(sources) {}

  // Adds the text of each file that an OpLine names, which debuggers such as RenderDoc show.
  void EmbedSources() { embeds_sources_ = true; }
  // Lets the driver assume what C does: that arithmetic on signed scalars never overflows.
  void RuleOutSignedOverflow() { rules_out_overflow_ = true; }
  void Write(ir::FunctionId id);

  // The kinds of memory that the functions written so far use to communicate between invocations.
  // Vulkan's memory model has no use for this, because each access and barrier says what it needs.
  ir::Flags shared_memory() const { return has_memory_model_ ? ir::Flags::kNone : shared_memory_; }

 private:
  // Where break and continue go.
  struct Exits {
    Word break_label = 0;
    Word continue_label = 0;
    bool in_continuing = false;
  };

  // function_writer.cc

  Word FunctionType(const ir::Function& function);
  void WriteBlock(ir::BlockId block);
  // Returns the id of the result, or 0.
  Word WriteInst(ir::InstId inst);
  Word WriteFromTable(ir::InstId inst);
  void WriteLine(Span span);

  ir::TypeId TypeOf(ir::Value value) const { return module_.TypeOf(*function_, value); }
  ir::Value Operand(ir::InstId inst, uint32_t index) const {
    return function_->operand(inst, index);
  }
  Word IdOf(ir::Value value) {
    return value.inst() ? ids_[value.inst().index()] : declarations_.Constant(value);
  }
  Word OperandId(ir::InstId inst, uint32_t index) { return IdOf(Operand(inst, index)); }
  WordList OperandIds(ir::InstId inst);
  // Writes an instruction that has a result.
  Word Emit(Word opcode, ir::TypeId type, Words operands) {
    return Emit(opcode, declarations_.Type(type), operands);
  }
  Word Emit(Word opcode, Word type, Words operands) {
    const Word id = binary_.NewId();
    code_.Add(opcode, {type, id}, operands);
    return id;
  }

  // write_control_flow.cc

  Word WriteControlFlow(ir::InstId inst);
  Word WriteIf(ir::InstId inst);
  void WriteLoop(ir::InstId inst);
  void WriteSwitch(ir::InstId inst);
  void WriteBreakUnless(ir::InstId inst);
  void WriteDiscard();
  void StartBlock(Word label);
  void EndBlock(spv::Op terminator, Words operands = {});
  // Does nothing if the block has ended already.
  void BranchTo(Word label);

  // write_memory.cc

  Word WriteVar(ir::InstId inst);
  Word WriteLoad(ir::InstId inst);
  void WriteStore(ir::InstId inst);
  Word WriteArrayLength(ir::InstId inst);
  Word WriteCall(ir::InstId inst);
  Word WriteAtomic(ir::InstId inst);
  void WriteBarrier(ir::InstId inst);
  Word Address(ir::Value pointer);
  WordList AccessChain(ir::Value pointer);
  WordList MemoryOperands(ir::InstId inst);
  spv::Scope DeviceScope() const {
    return has_memory_model_ ? spv::ScopeQueueFamily : spv::ScopeDevice;
  }

  // write_values.cc

  Word WriteConstruct(ir::InstId inst);
  Word WriteExtract(ir::InstId inst);
  Word WriteSwizzle(ir::InstId inst);
  Word WriteSelect(ir::InstId inst);
  Word WriteHalfOfPair(ir::InstId inst);
  Word WritePackedDot(ir::InstId inst);
  Word WriteConvert(ir::InstId inst);
  Word Convert(ir::TypeId type, ir::Value value);
  Word Splat(ir::TypeId vector, Word scalar);
  Word LiteralOf(ir::Value constant) const {
    return static_cast<Word>(module_.constants[constant.constant()].bits);
  }

  // write_invocation.cc

  Word WriteBuiltIn(ir::InstId inst);
  Word WriteSubgroupOp(ir::InstId inst);
  void RequireSubgroups(spv::Capability capability);

  // write_subgroup_matrices.cc

  Word WriteSubgroupMatrixOp(ir::InstId inst);
  Word WriteMatrixTransfer(ir::InstId inst);
  Word WriteMatrixProduct(ir::InstId inst);
  Word FillMatrix(ir::TypeId matrix, ir::Value scalar);

  // write_textures.cc

  bool IsChosenAtRunTime(ir::Value handle) const;
  void MarkChosenHandle(ir::InstId load, Word pointer, Word handle);
  Word WriteTextureOp(ir::InstId inst);
  Word WriteSample(ir::InstId inst);
  Word WriteTextureQuery(ir::InstId inst, const ir::Texture& texture);
  Word EmitTexel(spv::Op opcode, ir::InstId inst);
  WordList ImageOperands(ir::InstId inst);
  Word Coordinates(ir::InstId inst);

  ir::Module& module_;
  ir::Types& types_;
  Binary& binary_;
  Declarations& declarations_;
  SourceSet* sources_;
  bool has_memory_model_ = binary_.Requires(spv::CapabilityVulkanMemoryModel);
  bool embeds_sources_ = false;
  bool rules_out_overflow_ = false;
  std::vector<std::pair<const SourceFile*, Word>> file_names_;
  ir::Flags shared_memory_ = ir::Flags::kNone;

  // The state of the current function.
  const ir::Function* function_ = nullptr;
  ir::FunctionId function_id_;
  std::vector<Word> ids_;  // Indexed by InstId.
  Section variables_;      // OpVariables, which must come at the start of the first block.
  Section code_;
  Word label_ = 0;  // The label of the open block, or 0 if it has ended.
  Exits exits_;
  uint32_t depth_ = 0;
  Span line_span_;  // The location of the OpLine that is in effect.
};

}  // namespace refract::spirv
