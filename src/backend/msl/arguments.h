// Facts about an entry point's arguments that the passes and the writer share.
#pragma once

#include <cstdint>
#include <vector>

#include "ir/module.h"

namespace refract::msl {

// The size in bytes of a buffer's address, or of a texture's or sampler's ID, in an argument block.
inline constexpr uint32_t kHandleSize = 8;

// Returns the argument's type. For a global that holds a texture or a sampler, it returns the type
// of the handle, and not that of the pointer to it.
ir::Type TypeOf(const ir::Module& module, const ir::EntryPoint& entry,
                const ir::Argument& argument);

// Whether the argument is a buffer, texture or sampler that is passed inside an argument block, and
// so has no slot of its own.
bool IsIndirect(const ir::Module& module, const ir::EntryPoint& entry,
                const ir::Argument& argument);

// Returns the WGSL resources in the argument buffer at that index, in order of their offsets.
std::vector<ir::Argument> ResourcesInGroup(const ir::Module& module, const ir::EntryPoint& entry,
                                           uint32_t index);

}  // namespace refract::msl
