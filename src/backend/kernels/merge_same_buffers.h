#pragma once

#include "ir/pass.h"

namespace refract::kernels {

// OpenCL lets a host pass one buffer as two arguments, but WebGPU forbids that if either is
// written. So the host says which two are the same, with -cl-same-buffer=to=from, and the kernel
// then reaches both through the second.
//
//   Before:  func @k(%from: ptr<storage, f32>, %to: ptr<storage, u32>) {
//              store %to, 1u
//
//   After:   func @k(%from: ptr<storage, f32>, %to: ptr<storage, u32>) {
//              %1: ptr<storage, u32> = pointer_cast %from
//              store %1, 1u
void MergeSameBuffers(ir::Module& module, const Options& options);
inline constexpr ir::Pass kMergeSameBuffers = {.name = "merge_same_buffers",
                                               .run = MergeSameBuffers,
                                               .adds = ir::kRawPointers,
                                               .skips_shaders = true};

}  // namespace refract::kernels
