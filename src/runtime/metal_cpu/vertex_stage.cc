#include "runtime/metal_cpu/vertex_stage.h"

#include <algorithm>
#include <bit>
#include <string_view>
#include <utility>

#include "base/concat.h"
#include "runtime/metal_cpu/child_process.h"
#include "runtime/metal_cpu/varyings.h"
#include "runtime/texel_codec.h"

namespace refract::runtime::metal_cpu {
namespace {

static_assert(abi::kMaxLanes == raster::kMaxClipDistances);

constexpr std::string_view kInputs[] = {"attribute",   "vertex_id",     "instance_id",
                                        "base_vertex", "base_instance", "amplification_id"};
constexpr std::string_view kOutputs[] = {"", "position", "clip_distance", "point_size"};

}  // namespace

VertexStage::VertexStage(const Function& function, std::vector<VertexAttribute> attributes,
                         std::vector<VertexId> ids)
    : function_(function),
      attributes_(std::move(attributes)),
      ids_(std::move(ids)),
      outputs_(ids_.size() * function.outputs.size() * sizeof(abi::Value),
               GuardedMemory::kNarrowGuard) {
  for (const Varying& input : function.inputs) {
    if (std::ranges::count(kInputs, input.Meaning()) == 0) RefuseVarying(function, input);
    if (input.Meaning() != "attribute" || Suits(input.type, FindAttribute(input).format)) continue;
    throw DriverError(Concat("the vertex attribute '", input.name, "' is a ", NameOf(input.type),
                             ", but the draw gives it another kind of number"));
  }
  for (const Varying& output : function.outputs) {
    if (std::ranges::count(kOutputs, output.Meaning()) == 0) RefuseVarying(function, output);
  }
  if (rasterizes() && std::ranges::count(function.outputs, "position", &Varying::Meaning) == 0) {
    throw DriverError(Concat('\'', function.name, "' returns no [[position]]"));
  }
}

void VertexStage::Run(const BoundFunction& bound) const {
  std::vector<abi::Value> inputs(function_.inputs.size());
  bound.context.inputs[0] = inputs.data();
  Threadgroup thread(bound, {1, 1, 1});
  for (size_t vertex = 0; vertex < ids_.size(); ++vertex) {
    std::ranges::transform(function_.inputs, inputs.begin(),
                           [&](const Varying& input) { return ValueOf(input, ids_[vertex]); });
    bound.context.outputs[0] = OutputsOf(vertex).data();
    thread.Run();
  }
}

std::span<abi::Value> VertexStage::OutputsOf(size_t vertex) const {
  const size_t count = function_.outputs.size();
  return {reinterpret_cast<abi::Value*>(outputs_.bytes().data()) + vertex * count, count};
}

raster::Vertex VertexStage::PositionOf(size_t vertex) const {
  raster::Vertex result;
  size_t distances = 0;
  for (size_t index = 0; index < function_.outputs.size(); ++index) {
    const Varying& output = function_.outputs[index];
    const auto& lanes = OutputsOf(vertex)[index].lanes;
    if (output.Meaning() == "position") {
      result = {lanes[0], lanes[1], lanes[2], lanes[3], result.clip_distances};
    } else if (output.Meaning() == "clip_distance") {
      for (size_t lane = 0; lane < output.type.lanes; ++lane) {
        result.clip_distances.at(distances++) = lanes[lane];
      }
    }
  }
  return result;
}

double VertexStage::PointSizeOf(size_t vertex) const {
  const auto size = std::ranges::find(function_.outputs, "point_size", &Varying::Meaning);
  return OutputsOf(vertex)[static_cast<size_t>(size - function_.outputs.begin())].lanes[0];
}

void VertexStage::RequirePointSize() const {
  if (!rasterizes() || std::ranges::count(function_.outputs, "point_size", &Varying::Meaning) != 0)
    return;
  throw DriverError(Concat('\'', function_.name, "' draws points, but returns no [[point_size]]"));
}

const VertexAttribute& VertexStage::FindAttribute(const Varying& input) const {
  const uint32_t index = *input.NumberOf("attribute");
  const auto found = std::ranges::find(attributes_, index, &VertexAttribute::index);
  if (found != attributes_.end()) return *found;
  throw DriverError(
      Concat("the draw puts nothing in '", input.name, "' [[attribute(", index, ")]]"));
}

abi::Value VertexStage::ValueOf(const Varying& input, VertexId id) const {
  const std::string_view meaning = input.Meaning();
  if (meaning == "vertex_id") return ToValue(id.vertex);
  if (meaning == "instance_id") return ToValue(id.instance);
  if (meaning == "base_vertex") return ToValue(id.base_vertex);
  if (meaning == "base_instance") return ToValue(id.base_instance);
  if (meaning == "amplification_id") return ToValue(0);  // A draw has one view.

  const VertexAttribute& attribute = FindAttribute(input);
  const size_t offset = size_t{attribute.per_instance ? id.instance : id.vertex} * attribute.stride;
  if (offset + attribute.format.size > attribute.values.size()) {
    RaiseTrap(Concat("a fetch of '", input.name, "' from past the end of its buffer").c_str());
  }
  return ToValue(
      std::bit_cast<__metal::Color>(DecodeTexel(attribute.format, &attribute.values[offset])));
}

}  // namespace refract::runtime::metal_cpu
