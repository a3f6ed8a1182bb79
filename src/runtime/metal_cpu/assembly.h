// Works out which vertices a draw runs, and the primitives that they make.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "runtime/device.h"

namespace refract::runtime::metal_cpu {

struct VertexId {
  uint32_t vertex = 0;
  uint32_t instance = 0;
  uint32_t base_vertex = 0;  // These two are the same throughout a draw.
  uint32_t base_instance = 0;
};

struct Primitive {
  enum class Kind : uint8_t { kPoint, kLine, kTriangle };

  Kind kind = Kind::kTriangle;
  // Positions in Assembly::vertices. The first is the provoking vertex, which gives the flat
  // values. A point or a line repeats it for the corners that it lacks.
  std::array<size_t, 3> vertices{};
  uint32_t id = 0;
};

struct Assembly {
  std::vector<VertexId> vertices;  // An index that recurs has only one, in each instance.
  std::vector<Primitive> primitives;
};

Assembly Assemble(const Drawing& drawing);

}  // namespace refract::runtime::metal_cpu
