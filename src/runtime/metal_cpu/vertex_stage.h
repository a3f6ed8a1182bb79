// Feeds a vertex function, and keeps what it returns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "runtime/metal_cpu/assembly.h"
#include "runtime/metal_cpu/guarded_memory.h"
#include "runtime/metal_cpu/raster/clipping.h"
#include "runtime/metal_cpu/scheduler.h"
#include "runtime/metal_cpu/signature.h"
#include "runtime/texture.h"

namespace refract::runtime::metal_cpu {

// What a vertex descriptor says of one [[attribute(n)]], and the bytes that it reads.
struct VertexAttribute {
  uint32_t index = 0;
  TexelFormat format;  // An attribute is decoded as a texel is.
  uint32_t stride = 0;
  Bytes values;
  bool per_instance = false;
};

class VertexStage {
 public:
  // Throws DriverError where Metal would refuse to make the pipeline.
  VertexStage(const Function& function, std::vector<VertexAttribute> attributes,
              std::vector<VertexId> ids);

  // Runs the function once for each id. The results outlive the child process.
  void Run(const BoundFunction& bound) const;

  // Whether the function returns a position. If not, nothing is drawn.
  bool rasterizes() const { return !function_.outputs.empty(); }
  // These take a position in `ids`. There is one value for each of Function::outputs.
  std::span<abi::Value> OutputsOf(size_t vertex) const;
  raster::Vertex PositionOf(size_t vertex) const;
  double PointSizeOf(size_t vertex) const;

  // Throws DriverError if points would have no size, which Metal leaves undefined.
  void RequirePointSize() const;

 private:
  const VertexAttribute& FindAttribute(const Varying& input) const;
  abi::Value ValueOf(const Varying& input, VertexId id) const;

  const Function& function_;
  std::vector<VertexAttribute> attributes_;
  std::vector<VertexId> ids_;
  GuardedMemory outputs_;
};

}  // namespace refract::runtime::metal_cpu
