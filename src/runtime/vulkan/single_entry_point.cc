#include "runtime/vulkan/single_entry_point.h"

#include <algorithm>
#include <cstddef>
#include <unordered_map>
#include <unordered_set>

#include "base/concat.h"
#include "runtime/device.h"
#include "runtime/vulkan/spirv_instructions.h"

namespace refract::runtime::vulkan {
namespace {

using Words = std::span<const uint32_t>;
using Ids = std::unordered_set<uint32_t>;

bool IsEntryPoint(const Instruction& instruction, std::string_view name) {
  constexpr size_t kWordsBeforeName = 3;
  if (instruction.op() != spv::OpEntryPoint || instruction.words.size() <= kWordsBeforeName) {
    return false;
  }
  const Words rest = instruction.words.subspan(kWordsBeforeName);
  const std::string_view text(reinterpret_cast<const char*>(rest.data()), rest.size_bytes());
  return text.substr(0, text.find('\0')) == name;
}

Ids FunctionsCalledFrom(uint32_t root, std::span<const Instruction> instructions) {
  std::unordered_map<uint32_t, std::vector<uint32_t>> callees;
  for (const Instruction& call : instructions) {
    if (call.op() == spv::OpFunctionCall) callees[call.function].push_back(call.operand(2));
  }
  Ids reached = {root};
  for (std::vector pending = {root}; !pending.empty();) {
    const uint32_t caller = pending.back();
    pending.pop_back();
    for (const uint32_t callee : callees[caller]) {
      if (reached.insert(callee).second) pending.push_back(callee);
    }
  }
  return reached;
}

// Returns the ids of the functions and variables that the entry point does not use, and the ids
// that those functions define.
Ids UnusedIds(const Instruction& entry_point, std::span<const Instruction> instructions) {
  const Ids functions = FunctionsCalledFrom(entry_point.operand(1), instructions);
  // We treat literal operands as ids too. At worst, that keeps a variable that is not needed.
  Ids mentioned(entry_point.words.begin(), entry_point.words.end());
  for (const Instruction& used : instructions) {
    if (functions.contains(used.function)) mentioned.insert(used.words.begin(), used.words.end());
  }
  Ids unused;
  for (const Instruction& instruction : instructions) {
    const bool is_unused =
        instruction.function != 0
            ? !functions.contains(instruction.function)
            : instruction.op() == spv::OpVariable && !mentioned.contains(instruction.result());
    if (is_unused && instruction.result() != 0) unused.insert(instruction.result());
  }
  return unused;
}

}  // namespace

std::vector<uint32_t> KeepOneEntryPoint(Words module, std::string_view name) {
  std::vector<Instruction> instructions = SplitIntoInstructions(module);
  const auto entry_point = std::ranges::find_if(
      instructions, [&](const Instruction& found) { return IsEntryPoint(found, name); });
  if (entry_point == instructions.end()) {
    throw DriverError(Concat("the SPIR-V has no entry point called '", name, '\''));
  }
  const Ids unused = UnusedIds(*entry_point, instructions);
  const auto subject_of = [](const Instruction& instruction) {
    switch (instruction.op()) {
      case spv::OpEntryPoint:
        return instruction.operand(1);
      case spv::OpExecutionMode:
      case spv::OpExecutionModeId:
      case spv::OpName:
      case spv::OpDecorate:
        return instruction.operand(0);
      default:
        return instruction.function != 0 ? instruction.function : instruction.result();
    }
  };

  std::erase_if(instructions, [&](const Instruction& instruction) {
    return unused.contains(subject_of(instruction));
  });
  return JoinInstructions(module, instructions);
}

}  // namespace refract::runtime::vulkan
