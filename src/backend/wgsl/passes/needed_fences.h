#pragma once

#include <optional>

#include "ir/module.h"

namespace refract::wgsl_writer {

struct NeededFence {
  Span span;
  bool is_barrier = false;  // It is a barrier whose scope is the device.
};

// Returns a fence that a program could miss, if there is one. WGSL has none, and its atomics are
// relaxed. But many programs ask for an order only because that is OpenCL C's default.
//
// A fence matters only if one invocation accesses some memory before a fence and an atomic, and
// another accesses that memory after an atomic. We look for such a pair, and take each
// variable or buffer to be one place. Two accesses are no such pair if both only read, if both are
// blind updates that commute, or if they are to workgroup memory and have a barrier between them.
std::optional<NeededFence> FindNeededFence(const ir::Module& module);

}  // namespace refract::wgsl_writer
