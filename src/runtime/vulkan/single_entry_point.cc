#include "runtime/vulkan/single_entry_point.h"

#include <algorithm>
#include <cstddef>
#include <unordered_map>
#include <unordered_set>

#define SPV_ENABLE_UTILITY_CODE
#include <spirv/unified1/spirv.hpp>

#include "base/concat.h"
#include "runtime/device.h"

namespace refract::runtime::vulkan {
namespace {

using Words = std::span<const uint32_t>;
using Ids = std::unordered_set<uint32_t>;

constexpr size_t kHeaderWords = 5;

struct Instruction {
  Words words;
  uint32_t function = 0;  // The id of the one that it is part of, if any.

  spv::Op op() const { return static_cast<spv::Op>(words[0] & spv::OpCodeMask); }
  uint32_t operand(size_t index) const { return index + 1 < words.size() ? words[index + 1] : 0; }
  // 0 if it has none.
  uint32_t result() const {
    bool has_result = false;
    bool has_type = false;
    spv::HasResultAndType(op(), &has_result, &has_type);
    return has_result ? operand(has_type ? 1 : 0) : 0;
  }
};

std::vector<Instruction> Split(Words module) {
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

// The ids of the functions and variables that the entry point does not use, and of all in them.
Ids UnusedIds(const Instruction& entry_point, std::span<const Instruction> instructions) {
  const Ids functions = FunctionsCalledFrom(entry_point.operand(1), instructions);
  // Literals are taken for ids too, which at worst keeps a variable.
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
  const std::vector<Instruction> instructions = Split(module);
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
      case spv::OpName:
      case spv::OpDecorate:
        return instruction.operand(0);
      default:
        return instruction.function != 0 ? instruction.function : instruction.result();
    }
  };

  std::vector<uint32_t> kept(module.begin(), module.begin() + kHeaderWords);
  for (const Instruction& instruction : instructions) {
    if (unused.contains(subject_of(instruction))) continue;
    kept.insert(kept.end(), instruction.words.begin(), instruction.words.end());
  }
  return kept;
}

}  // namespace refract::runtime::vulkan
