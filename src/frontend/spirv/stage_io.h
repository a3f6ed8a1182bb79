// In SPIR-V any function may use a stage's inputs and outputs, and they may be structs, arrays or
// matrices. In the IR only the entry point's function may, and each is a scalar or a vector. So
// functions use a private variable that stands in for each one. The entry point fills it when it
// starts, or copies it out when it returns. Where no stand-in is needed after all, it is removed.
#pragma once

#include <span>

#include "frontend/spirv/translator.h"

namespace refract::spirv_reader {

// Returns the value of a built-in input, with the variable's type.
Value ReadBuiltIn(Translator& t, const Variable& variable);

struct StageInterface {
  const Instruction* definition = nullptr;  // The OpEntryPoint.
  std::span<const Word> listed;             // The ids of the variables that it lists.
  ir::OutputRole depth_role = ir::OutputRole::kDepth;
};

// Gives an entry point whose function has been read its inputs and outputs.
void ConnectStage(Context& context, ir::EntryPoint& entry, const StageInterface& interface);

}  // namespace refract::spirv_reader
