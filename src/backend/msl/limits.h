// What Metal allows one entry point. We refuse one that needs more.
#pragma once

#include <cstdint>

namespace refract::msl {

inline constexpr uint32_t kMaxBuffers = 31;
inline constexpr uint32_t kMaxTextures = 128;
inline constexpr uint32_t kMaxReadWriteTextures = 8;
inline constexpr uint32_t kMaxSamplers = 16;
inline constexpr uint32_t kMaxThreadgroupArguments = 31;
inline constexpr uint32_t kMaxVertexAttributes = 31;
inline constexpr uint32_t kMaxColorAttachments = 8;

}  // namespace refract::msl
