// How SPIR-V writes each op that it has.
#pragma once

#include <cstdint>
#include <spirv/unified1/spirv.hpp>

#include "ir/op.h"
#include "ir/type.h"

namespace refract::spirv {

// One SPIR-V instruction, if `number` is not 0.
struct Instruction {
  uint16_t number = 0;
  bool extended = false;  // `number` is from GLSL.std.450, not an opcode.
  constexpr explicit operator bool() const { return number != 0; }
};

// Returns the instruction that means exactly this op, given the ir::SpellingType. If there is none,
// passes::ExpandOps expands the op, or the writer builds it from several instructions.
Instruction InstructionFor(ir::Op op, const ir::Type& type);

// Returns the built-in variable that an invocation op reads.
spv::BuiltIn BuiltInFor(ir::Op op);

}  // namespace refract::spirv
