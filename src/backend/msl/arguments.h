// Facts about an entry point's arguments that the passes and the writer share.
#pragma once

#include <cstdint>
#include <vector>

#include "ir/module.h"

namespace refract::msl {

// The bytes that a buffer's address, or the ID of a texture or a sampler, takes in a block.
inline constexpr uint32_t kHandleSize = 8;

// Returns the argument's type. For a texture or a sampler that is the handle, even in a global.
ir::Type TypeOf(const ir::Module& module, const ir::EntryPoint& entry,
                const ir::Argument& argument);

// Whether it is a buffer, a texture or a sampler that lies in a block, and so has no slot to
// itself.
bool IsIndirect(const ir::Module& module, const ir::EntryPoint& entry,
                const ir::Argument& argument);

// Returns the WGSL resources in the argument buffer at that index, in order of their offsets.
std::vector<ir::Argument> ResourcesInGroup(const ir::Module& module, const ir::EntryPoint& entry,
                                           uint32_t index);

}  // namespace refract::msl
