// Metal's limits for one entry point. We refuse an entry point that needs more.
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

// This limit is our own. A group's argument buffer has room for every binding up to the highest.
inline constexpr uint32_t kMaxBindingsInGroup = 65536;

// The limits below apply only if the options name a platform. They come from Apple's feature set
// tables.
inline constexpr uint32_t kMaxThreadsInThreadgroup = 1024;
inline constexpr uint32_t kMaxThreadgroupBytes = 32 << 10;
inline constexpr uint32_t kMaxFragmentInputLanes = 124;

// For macOS, each is the lower of the limits of the GPU families Mac2 and Apple7.
inline constexpr uint32_t kMaxConstantBuffersOnMacOs = 14;
inline constexpr uint32_t kMaxFragmentInputsOnMacOs = 32;
inline constexpr uint32_t kMaxGroupedSamplersOnMacOs = 996;

// For iOS, the first is the limit of the Apple4 family. The second is that of Apple6, the first
// family with tier 2 argument buffers.
inline constexpr uint32_t kMaxTexturesOnIos = 96;
inline constexpr uint32_t kMaxGroupedSamplersOnIos = 128;

}  // namespace refract::msl
