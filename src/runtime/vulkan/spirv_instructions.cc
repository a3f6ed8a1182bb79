#include "runtime/vulkan/spirv_instructions.h"

#include "runtime/device.h"

namespace refract::runtime::vulkan {
namespace {

constexpr size_t kHeaderWords = 5;

}  // namespace

uint32_t Instruction::result() const {
  bool has_result = false;
  bool has_type = false;
  spv::HasResultAndType(op(), &has_result, &has_type);
  return has_result ? operand(has_type ? 1 : 0) : 0;
}

std::vector<Instruction> SplitIntoInstructions(std::span<const uint32_t> module) {
  std::vector<Instruction> instructions;
  uint32_t function = 0;
  for (size_t start = kHeaderWords; start < module.size();) {
    const size_t size = module[start] >> spv::WordCountShift;
    if (size == 0 || size > module.size() - start) throw DriverError("the SPIR-V is damaged");
    Instruction& added = instructions.emplace_back(Instruction{module.subspan(start, size)});
    if (added.op() == spv::OpFunction) function = added.operand(1);
    added.function = function;
    start += size;
  }
  return instructions;
}

std::vector<uint32_t> JoinInstructions(std::span<const uint32_t> module,
                                       std::span<const Instruction> instructions) {
  std::vector<uint32_t> words(module.begin(), module.begin() + kHeaderWords);
  for (const Instruction& instruction : instructions) {
    words.insert(words.end(), instruction.words.begin(), instruction.words.end());
  }
  return words;
}

}  // namespace refract::runtime::vulkan
