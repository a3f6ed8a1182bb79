// The ids and sizes of a launch, as the work-item functions give them.
//
// Vulkan and Metal run work-groups of one size in a dispatch. So if the local size does not divide
// the global size, the host runs the launch in parts: one dispatch for the whole groups, and others
// for the smaller groups at the edges. A kernel that is compiled for that learns from a hidden
// argument where its dispatch lies in the launch.
#pragma once

#include <cstdint>

#include "ir/builder.h"

namespace refract::opencl {

// Use one for each module. Each function returns a vec3<u32>.
class LaunchShape {
 public:
  explicit LaunchShape(bool is_in_parts) : is_in_parts_(is_in_parts) {}

  // `op` is an invocation op. Returns what it would give if the launch were one dispatch, except
  // that kWorkgroupSize stays the size of this work-item's own group.
  ir::Value Read(ir::Builder& builder, ir::Op op);
  ir::Value EnqueuedLocalSize(ir::Builder& builder);
  // Returns an absent value unless the launch is in parts.
  ir::Value GlobalSize(ir::Builder& builder);

 private:
  // The members of the hidden argument, in order.
  enum class Field : uint8_t { kFirstWorkgroup, kEnqueuedSize, kGlobalSize };

  ir::Value Read(ir::Builder& builder, Field field);

  bool is_in_parts_;
  ir::GlobalId part_;
};

}  // namespace refract::opencl
