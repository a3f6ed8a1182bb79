#include "runtime/vulkan/overlapping_buffers.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "base/small_vector.h"
#include "runtime/vulkan/buffer.h"
#include "runtime/vulkan/spirv_instructions.h"

namespace refract::runtime::vulkan {
namespace {

// For a descriptor, the compiler decorates the variable. So a decorated member is always a mark.
bool IsReadOnlyMark(const Instruction& instruction) {
  return instruction.op() == spv::OpMemberDecorate &&
         instruction.operand(2) == spv::DecorationNonWritable;
}

}  // namespace

bool BuffersOverlap(const Launch& launch) {
  SmallVector<std::pair<uint64_t, uint64_t>, 16> extents;
  for (const Argument& argument : launch.arguments) {
    const BufferRange* range = std::get_if<BufferRange>(&argument);
    if (const auto* texture = std::get_if<Texture*>(&argument)) {
      range = &(*texture)->description().memory;
    }
    if (range == nullptr || range->buffer == nullptr) continue;
    // Host memory that is imported twice has two device addresses, so we prefer the host's.
    const Location location = Locate(*range);
    const uint64_t start =
        location.host != nullptr ? reinterpret_cast<uintptr_t>(location.host) : location.address;
    extents.emplace_back(start, start + range->size);
  }
  std::ranges::sort(extents);
  return std::ranges::adjacent_find(extents, [](const auto& lower, const auto& higher) {
           return lower.second > higher.first;
         }) != extents.end();
}

bool HasReadOnlyMarks(std::span<const uint32_t> module) {
  return std::ranges::any_of(SplitIntoInstructions(module), IsReadOnlyMark);
}

std::vector<uint32_t> WithoutReadOnlyMarks(std::span<const uint32_t> module) {
  std::vector<Instruction> instructions = SplitIntoInstructions(module);
  std::erase_if(instructions, IsReadOnlyMark);
  return JoinInstructions(module, instructions);
}

}  // namespace refract::runtime::vulkan
