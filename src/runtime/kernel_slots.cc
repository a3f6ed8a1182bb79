#include "runtime/kernel_slots.h"

#include <cstring>
#include <variant>

#include "base/concat.h"
#include "base/error.h"
#include "base/kernel_words.h"
#include "base/numbers.h"

namespace refract::runtime {
namespace {

bool Overlap(const FilledSlot& first, const FilledSlot& second) {
  const auto* one = std::get_if<BufferRange>(&first.value);
  const auto* other = std::get_if<BufferRange>(&second.value);
  return one != nullptr && other != nullptr && one->buffer != nullptr &&
         one->buffer == other->buffer && one->offset < other->offset + other->size &&
         other->offset < one->offset + one->size;
}

}  // namespace

std::vector<SpecializationConstant> ConstantsOf(const FilledSlot& filled) {
  if (filled.slot.kind != Slot::Kind::kSpecialization) return {};
  if (const auto* memory = std::get_if<WorkgroupMemory>(&filled.value)) {
    return {{filled.slot.index, static_cast<uint32_t>(RoundUp(memory->size, kLocalMemoryGranule))}};
  }
  const auto& bytes = std::get<Bytes>(filled.value);
  REFRACT_CHECK(bytes.size() % sizeof(uint32_t) == 0);
  std::vector<SpecializationConstant> constants(bytes.size() / sizeof(uint32_t));
  for (uint32_t word = 0; word < constants.size(); ++word) {
    constants[word].id = filled.slot.index + word;
    std::memcpy(&constants[word].value, &bytes[word * sizeof(uint32_t)], sizeof(uint32_t));
  }
  return constants;
}

std::string TakeMacros(std::vector<FilledSlot>& slots) {
  std::string lines;
  for (const FilledSlot& filled : slots) {
    for (const auto [id, value] : ConstantsOf(filled)) {
      Append(lines, "#define ", kConstantMacro, id, ' ', value, '\n');
    }
  }
  std::erase_if(slots, [](const FilledSlot& filled) {
    return filled.slot.kind == Slot::Kind::kSpecialization;
  });
  return lines;
}

void RequireBuffersApart(std::span<const FilledSlot> slots) {
  for (const FilledSlot& written : slots) {
    const Resource* resource = written.resource;
    if (resource == nullptr || !resource->declaration || !resource->writable) continue;
    for (const FilledSlot& other : slots) {
      if (&other == &written || other.resource == nullptr || !Overlap(written, other)) continue;
      throw Unsupported(Concat("the kernel writes '", resource->name, "', which overlaps '",
                               other.resource->name, "' but has a binding of its own"));
    }
  }
}

}  // namespace refract::runtime
