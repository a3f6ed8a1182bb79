// Moves bytes between the host and memory that only the device can see.
#pragma once

#include <cstddef>
#include <span>

#include "runtime/vulkan/context.h"

namespace refract::runtime::vulkan {

// A write up to this size is not worth a submission of its own, nor a wait.
inline constexpr size_t kSmallWrite = size_t{64} << 10;

// These behave as Buffer::Write and Buffer::Read do.
void CopyToDevice(Context& context, std::span<const std::byte> bytes, const Location& to);
void CopyFromDevice(Context& context, const Location& from, std::span<std::byte> bytes);

// A copy of `bytes` in host memory that the device can read.
Region StageBytes(Context& context, std::span<const std::byte> bytes);

}  // namespace refract::runtime::vulkan
