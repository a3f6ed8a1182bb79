#pragma once

#include <cstdint>
#include <vector>

#include "frontend/spirv/listing.h"

namespace refract::spirv_reader {

// The IR's types say whether a texture holds depths, whether a sampler compares, and how a storage
// texture is accessed. In SPIR-V only the instructions tell, so we trace each one's image back to
// its variable, through function calls too.
enum ImageUsage : uint8_t { kIsCompared = 1, kIsRead = 2, kIsWritten = 4 };

// Returns the ImageUsage bits of every instruction, by its index.
std::vector<uint8_t> FindImageUsage(const Listing& listing);

}  // namespace refract::spirv_reader
