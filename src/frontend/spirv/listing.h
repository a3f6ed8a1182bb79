#pragma once

#include <span>
#include <vector>

#include "base/source_set.h"
#include "frontend/spirv/instruction.h"
#include "refract/compiler.h"

namespace refract::spirv_reader {

// A module's instructions, without those that have no meaning: OpNop, OpLine and the non-semantic
// sets. Every function in it is a list of parameters and then of blocks.
//
// An instruction's span is the line that OpLine gives it. Without one, it is in the .spv file, on
// the line where a disassembly without a header would have the instruction.
class Listing {
 public:
  Listing(const Source& source, SourceSet& sources);

  std::span<const Instruction> all() const { return instructions_; }
  // The instructions before the first function.
  std::span<const Instruction> declarations() const { return all().first(first_function_); }
  const Instruction& operator[](size_t index) const { return instructions_[index]; }
  Span start() const { return start_; }

  // Returns the instruction that defines the id. If there is none, it rejects `user`.
  const Instruction& Definition(Word id, const Instruction& user) const;
  // Also rejects `user` if that instruction has another opcode.
  const Instruction& Definition(Word id, spv::Op op, const Instruction& user) const;

 private:
  void CopyWords(std::string_view bytes);
  void Decode(SourceSet& sources);
  void Add(Instruction inst);
  void FindFunctions();

  Span start_;
  std::vector<Word> words_;
  std::vector<Instruction> instructions_;
  std::vector<uint32_t> definitions_;  // By id: the instruction's index plus 1, or 0.
  size_t first_function_ = 0;
};

}  // namespace refract::spirv_reader
