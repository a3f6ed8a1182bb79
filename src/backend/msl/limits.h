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

// This one is ours. Every binding up to the highest takes room in a group's argument buffer.
inline constexpr uint32_t kMaxBindingsInGroup = 65536;

// The rest hold only where the options name a system. They come from Apple's feature set tables.
inline constexpr uint32_t kMaxThreadsInThreadgroup = 1024;
inline constexpr uint32_t kMaxThreadgroupBytes = 32 << 10;
inline constexpr uint32_t kMaxFragmentInputLanes = 124;

// The least of the families Mac2 and Apple7.
inline constexpr uint32_t kMaxConstantBuffersOnMacOs = 14;
inline constexpr uint32_t kMaxFragmentInputsOnMacOs = 32;
inline constexpr uint32_t kMaxGroupedSamplersOnMacOs = 996;

// Those of Apple4, and of Apple6, which is the first with argument buffers of tier 2.
inline constexpr uint32_t kMaxTexturesOnIos = 96;
inline constexpr uint32_t kMaxGroupedSamplersOnIos = 128;

}  // namespace refract::msl
