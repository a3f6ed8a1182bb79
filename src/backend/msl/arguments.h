// Facts about an entry point's arguments that the passes and the writer share.
#pragma once

#include <cstdint>
#include <vector>

#include "ir/module.h"

namespace refract::msl {

// The size in bytes of a buffer's address, or of a texture's or sampler's ID, in an argument block.
inline constexpr uint32_t kHandleSize = 8;

// Returns the argument's type. For a global that holds a texture or a sampler, or an array of them,
// it returns the type of one handle, and not that of the pointer.
ir::Type TypeOf(const ir::Module& module, const ir::EntryPoint& entry,
                const ir::Argument& argument);

// Whether the argument is a binding array that has an argument buffer to itself.
bool IsArrayBuffer(const ir::Module& module, const ir::Argument& argument);

// Returns how many consecutive slots of that kind the argument takes.
uint32_t SlotCount(const ir::Module& module, const ir::Argument& argument, Slot::Kind kind);

// Whether the argument is a buffer, texture or sampler that is passed inside an argument block, and
// so has no slot of its own.
bool IsIndirect(const ir::Module& module, const ir::EntryPoint& entry,
                const ir::Argument& argument);

// Returns the WGSL resources in the argument buffer at that index, in order of their offsets.
std::vector<ir::Argument> ResourcesInGroup(const ir::Module& module, const ir::EntryPoint& entry,
                                           uint32_t index);

}  // namespace refract::msl
