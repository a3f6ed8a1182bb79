// Runs the threads of a function on one CPU thread, a threadgroup at a time.
//
// A thread runs until it ends or must wait: at a barrier, or to share a value in its SIMD group. It
// waits on a stack of its own. Threads start from the last, since code that lacks a barrier most
// often relies on the first one running first.
//
// Use all of this only within RunInChildProcess.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "runtime/metal_cpu/kernel_side/abi.h"
#include "runtime/texture.h"

namespace refract::runtime::metal_cpu {

// A compiled function whose context has its slots filled in.
struct BoundFunction {
  void (*code)();
  abi::Context& context;
  std::vector<std::span<std::byte>> threadgroup_memory;
  std::vector<std::span<std::byte>> writable_memory;  // Its buffers and textures.
};

class Scheduler;

// Threads that can be run together again and again. A fragment function's quad is a threadgroup of
// four, and a vertex is a threadgroup of one.
class Threadgroup {
 public:
  Threadgroup(const BoundFunction& function, Extent size);
  ~Threadgroup();

  // `helpers` has a bit for each of the first 32 threads whose writes must be dropped. The result
  // has the bits of those that called discard_fragment too.
  unsigned Run(unsigned helpers = 0);

 private:
  std::unique_ptr<Scheduler> scheduler_;
};

// Runs a kernel over the grid that its context gives. Each threadgroup finds garbage in its
// threadgroup memory.
void RunGrid(const BoundFunction& kernel);

}  // namespace refract::runtime::metal_cpu
