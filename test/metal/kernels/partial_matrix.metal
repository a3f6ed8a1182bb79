// This is not in undefined.metal, because a file with SIMD-group functions is optimized less.
#include <metal_stdlib>
using namespace metal;

kernel void partial_matrix(device float* a [[buffer(0)]]) {
  simdgroup_store(simdgroup_float8x8(1), a);
}
