#pragma once

#include <cstdint>
#include <span>
#include <spirv/unified1/spirv.hpp>
#include <string>

#include "base/error.h"
#include "frontend/spirv/enumerators.h"

namespace refract::spirv_reader {

using Word = uint32_t;

struct Instruction {
  spv::Op op = spv::OpNop;
  Word type = 0;       // The id of the result's type, or 0.
  Word result = 0;     // The id that it defines, or 0.
  uint32_t index = 0;  // Its position in the Listing.
  uint32_t last = 0;   // For a label or a function: the position of the instruction that ends it.
  Span span;
  std::span<const Word> operands;  // The words after the type and the result.

  size_t size() const { return operands.size(); }
  Word operator[](size_t position) const {
    if (position >= operands.size()) Reject("it has too few operands");
    return operands[position];
  }
  // Returns the string that starts at `position`, and moves `position` past it. Control characters
  // and bytes that are not UTF-8 become underscores, so the text is safe to print.
  std::string TakeString(size_t& position) const;
  std::string StringAt(size_t position) const { return TakeString(position); }

  std::string name() const { return Spell(Kind::kOp, op); }

  // For an instruction that breaks a rule of SPIR-V or of Vulkan.
  template <typename... Pieces>
  [[noreturn]] void Reject(const Pieces&... pieces) const {
    Refuse(DiagnosticCode::kInvalidProgram, span, "invalid ", name(), ": ", pieces...);
  }
  // For something valid that we cannot translate. The pieces name it.
  template <typename... Pieces>
  [[noreturn]] void Unsupported(const Pieces&... pieces) const {
    Refuse(DiagnosticCode::kUnsupported, span, pieces..., " is not supported");
  }
};

}  // namespace refract::spirv_reader
