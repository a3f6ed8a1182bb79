// Runs the threads of a grid on one CPU thread, a threadgroup at a time.
//
// A thread runs until it ends or must wait: at a barrier, or to share a value in its SIMD group. It
// waits on a stack of its own. Threads start from the last, since code that lacks a barrier most
// often relies on the first one running first.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "runtime/metal_cpu/kernel_side/abi.h"

namespace refract::runtime::metal_cpu {

// `context` has its sizes and its slots filled in. Each threadgroup finds garbage in
// `threadgroup_memory`. Call this only within RunInChildProcess.
void RunGrid(void (*kernel)(), abi::Context& context,
             const std::vector<std::span<std::byte>>& threadgroup_memory);

}  // namespace refract::runtime::metal_cpu
