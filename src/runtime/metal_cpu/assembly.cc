#include "runtime/metal_cpu/assembly.h"

#include <cstring>
#include <map>
#include <optional>
#include <span>

#include "base/concat.h"
#include "base/numbers.h"

namespace refract::runtime::metal_cpu {
namespace {

// We keep the results of all the vertices until the fragment stage has run.
constexpr uint64_t kMaxVertices = 1 << 24;

// The numbers of the draw's vertices, in order. An empty entry ends a strip.
std::vector<std::optional<uint32_t>> ListVertices(const Drawing& drawing) {
  std::vector<std::optional<uint32_t>> vertices(drawing.vertex_count);
  if (!drawing.indices) {
    for (uint32_t at = 0; at < vertices.size(); ++at) vertices[at] = drawing.first_vertex + at;
    return vertices;
  }
  const auto& [values, scalar, base_vertex] = *drawing.indices;
  const uint32_t width = scalar == ScalarType::kU16 ? 2 : 4;
  if ((drawing.first_vertex + vertices.size()) * width > values.size) {
    throw DriverError("the draw reads past the end of its index buffer");
  }
  Bytes bytes(values.size);
  values.buffer->Read(values.offset, bytes);
  for (size_t at = 0; at < vertices.size(); ++at) {
    uint32_t index = 0;
    std::memcpy(&index, &bytes[(drawing.first_vertex + at) * width], width);
    if (!drawing.state.is_strip() || index != LowBits(8 * width))
      vertices[at] = index + base_vertex;
  }
  return vertices;
}

// Returns the primitive that the last vertex of the run completes, if there is one.
std::optional<Primitive> EndOf(std::span<const size_t> run, Topology topology) {
  using enum Primitive::Kind;
  const auto back = [&](size_t steps) { return run[run.size() - 1 - steps]; };
  const size_t count = run.size();
  if (topology == Topology::kPoints) return Primitive{kPoint, {back(0), back(0), back(0)}};
  if (topology == Topology::kLines || topology == Topology::kLineStrip) {
    if (topology == Topology::kLines ? count % 2 != 0 : count < 2) return std::nullopt;
    return Primitive{kLine, {back(1), back(0), back(1)}};
  }
  if (topology == Topology::kTriangles ? count % 3 != 0 : count < 3) return std::nullopt;
  // Every other triangle of a strip is turned over, so that all of them have the same winding.
  const bool is_turned = topology == Topology::kTriangleStrip && count % 2 == 0;
  return Primitive{kTriangle, {back(2), back(is_turned ? 0 : 1), back(is_turned ? 1 : 0)}};
}

Assembly AssembleFirstInstance(const Drawing& drawing) {
  const uint32_t base_vertex =
      drawing.indices ? static_cast<uint32_t>(drawing.indices->base_vertex) : drawing.first_vertex;
  Assembly assembly;
  std::map<uint32_t, size_t> positions;
  std::vector<size_t> run;
  for (const std::optional<uint32_t> vertex : ListVertices(drawing)) {
    if (!vertex) {
      run.clear();
      continue;
    }
    const auto [known, is_new] = positions.emplace(*vertex, assembly.vertices.size());
    if (is_new) {
      assembly.vertices.push_back(
          {*vertex, drawing.first_instance, base_vertex, drawing.first_instance});
    }
    run.push_back(known->second);
    if (std::optional<Primitive> primitive = EndOf(run, drawing.state.topology)) {
      primitive->id = static_cast<uint32_t>(assembly.primitives.size());
      assembly.primitives.push_back(*primitive);
    }
  }
  return assembly;
}

}  // namespace

Assembly Assemble(const Drawing& drawing) {
  const uint64_t count = uint64_t{drawing.vertex_count} * drawing.instance_count;
  if (count > kMaxVertices) {
    throw Unsupported(Concat("metal-cpu draws at most ", kMaxVertices, " vertices at once"));
  }
  if (count == 0) return {};
  const Assembly first = AssembleFirstInstance(drawing);
  Assembly all;
  for (uint32_t instance = 0; instance < drawing.instance_count; ++instance) {
    for (Primitive primitive : first.primitives) {
      for (size_t& vertex : primitive.vertices) vertex += all.vertices.size();
      all.primitives.push_back(primitive);
    }
    for (VertexId id : first.vertices) {
      id.instance += instance;
      all.vertices.push_back(id);
    }
  }
  return all;
}

}  // namespace refract::runtime::metal_cpu
