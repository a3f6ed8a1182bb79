// For this folder's own use.
#pragma once

#include <cstddef>
#include <string_view>

#include "base/concat.h"
#include "base/limits.h"
#include "platform/error.h"

namespace refract::platform {

// A child that prints for ever must not exhaust our memory before its time is up.
inline constexpr size_t kMaxCapturedBytes = size_t{64} << 20;

// Throws if `bytes` are more than we read from a pipe or a device, which may never end.
inline void RequireShortStream(size_t bytes, std::string_view name) {
  if (bytes <= command_limits::kMaxStreamBytes) return;
  throw Error(Concat("cannot read '", name, "': it is longer than the limit of ",
                     command_limits::kMaxStreamBytes, " bytes for a pipe or a device"));
}

}  // namespace refract::platform
