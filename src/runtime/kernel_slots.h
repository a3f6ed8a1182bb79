// What the drivers that run kernels as shaders do with the result of FillSlots.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "runtime/slots.h"

namespace refract::runtime {

// A binding cannot be null, so a null pointer gets this many bytes: enough for the widest vector.
inline constexpr size_t kNullBufferSize = 128;

// The size of a local pointer's memory is rounded up to this.
inline constexpr size_t kLocalMemoryGranule = 128;

struct SpecializationConstant {
  uint32_t id = 0;
  uint32_t value = 0;
};

// Returns the constants that a slot of the kind kSpecialization sets, and none for another slot.
std::vector<SpecializationConstant> ConstantsOf(const FilledSlot& filled);

// Returns the lines that give those constants to HLSL or GLSL, and removes their slots.
std::string TakeMacros(std::vector<FilledSlot>& slots);

// Throws Unsupported if a kernel writes a buffer that overlaps one in another slot. The code would
// not see those writes in order.
void RequireBuffersApart(std::span<const FilledSlot> slots);

}  // namespace refract::runtime
