// Takes a SPIR-V module apart, and puts it together again without some of its instructions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#define SPV_ENABLE_UTILITY_CODE
#include <spirv/unified1/spirv.hpp>

namespace refract::runtime::vulkan {

struct Instruction {
  std::span<const uint32_t> words;
  uint32_t function = 0;  // The id of the function that contains this instruction, if any.

  spv::Op op() const { return static_cast<spv::Op>(words[0] & spv::OpCodeMask); }
  uint32_t operand(size_t index) const { return index + 1 < words.size() ? words[index + 1] : 0; }
  // Returns 0 if the instruction has no result.
  uint32_t result() const;
};

// The instructions point into `module`. Throws a DriverError if it is cut short.
std::vector<Instruction> SplitIntoInstructions(std::span<const uint32_t> module);

// Returns a module with the header of `module`, and these instructions.
std::vector<uint32_t> JoinInstructions(std::span<const uint32_t> module,
                                       std::span<const Instruction> instructions);

}  // namespace refract::runtime::vulkan
