#include "host/drawing.h"

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <utility>

#include "base/concat.h"
#include "base/numbers.h"
#include "host/errors.h"

namespace refract::host {
namespace {

using runtime::BlendFactor;
using runtime::Drawing;
using runtime::Topology;

constexpr uint32_t kDefaultVertices = 3;

// Adds the indices, and returns how many vertices the buffers must hold for them.
uint64_t AddIndices(const DrawCall& call, std::string_view name, const Arguments& arguments,
                    Drawing& drawing) {
  const Contents indices = arguments.Read(name);
  const ScalarType type = indices[0].type;
  const uint64_t given = indices.scalar_count();
  drawing.indices = {std::get<runtime::BufferRange>(*arguments.Find(name)), type, call.base_vertex};
  drawing.vertex_count =
      call.vertices.value_or(given - std::min<uint64_t>(call.first_vertex, given));
  const uint64_t end = uint64_t{call.first_vertex} + drawing.vertex_count;
  if (end > given) {
    throw UsageError(Concat("the draw needs ", end, " indices, but '", name, "' has ", given));
  }
  uint64_t needed = 0;
  for (size_t at = call.first_vertex; at < end; ++at) {
    const uint64_t index = indices[at].bits;
    if (call.state.is_strip() && index == LowBits(InfoOf(type).bits)) continue;
    const int64_t vertex = static_cast<int64_t>(index) + call.base_vertex;
    if (vertex < 0) throw UsageError(Concat("base-vertex takes ", name, '[', at, "] below 0"));
    needed = std::max<uint64_t>(needed, vertex + 1);
  }
  return needed;
}

// Sets which vertices are drawn, and returns how many the buffers must hold.
uint64_t ChooseVertices(const DrawCall& call, const Arguments& arguments, Drawing& drawing) {
  const bool has_narrow = arguments.Find(kNarrowIndicesName) != nullptr;
  const bool has_wide = arguments.Find(kWideIndicesName) != nullptr;
  if (has_narrow && has_wide) throw UsageError("a draw takes only one buffer of indices");
  if (has_narrow || has_wide)
    return AddIndices(call, has_narrow ? kNarrowIndicesName : kWideIndicesName, arguments, drawing);
  if (call.base_vertex != 0) {
    throw UsageError("base-vertex is added to indices, and the draw has none; use first-vertex");
  }
  drawing.vertex_count = call.vertices.value_or(kDefaultVertices);
  return uint64_t{call.first_vertex} + drawing.vertex_count;
}

void AddVertexInputs(const DrawCall& call, const Reflection& vertex, const Arguments& arguments,
                     Drawing& drawing) {
  const uint64_t vertices = ChooseVertices(call, arguments, drawing);
  const uint64_t instances = uint64_t{call.first_instance} + call.instances;
  if (std::max(vertices, instances) > uint64_t{UINT32_MAX} + 1) {
    throw UsageError("the number of a vertex or an instance would not fit in 32 bits");
  }
  for (const VertexFeed& feed : ListVertexFeeds(vertex, call.buffers)) {
    const runtime::Argument* given = arguments.Find(feed.alias.empty() ? feed.name : feed.alias);
    const auto range = given ? std::get<runtime::BufferRange>(*given) : runtime::BufferRange();
    for (runtime::VertexInput input : feed.inputs) {
      const uint64_t count = input.per_instance ? instances : vertices;
      const uint64_t last = std::max<uint64_t>(count, 1) - 1;
      const size_t offset = input.values.offset;
      if (offset + last * input.stride + input.size() > range.size) {
        throw UsageError(
            Concat('\'', feed.name, "' needs a value for each of the ", count,
                   input.per_instance ? " instances" : " vertices",
                   drawing.indices && !input.per_instance ? " that the indices reach" : ""));
      }
      input.values = {range.buffer, range.offset + offset, range.size - offset};
      drawing.inputs.push_back(input);
    }
  }
}

// Returns the size of the frames.
runtime::Extent AddFrames(std::span<const StageVariable> outputs, const Arguments& arguments,
                          Drawing& drawing) {
  std::optional<std::pair<runtime::Extent, uint32_t>> shape;
  const auto frame = [&](std::string_view name) -> runtime::Texture* {
    const runtime::Argument* given = arguments.Find(name);
    if (given == nullptr) return nullptr;
    runtime::Texture* texture = std::get<runtime::Texture*>(*given);
    const std::pair own = {texture->description().size, texture->description().samples};
    if (shape && shape != own) throw UsageError("the frames differ in size or in samples");
    shape = own;
    return texture;
  };
  for (const StageVariable& output : outputs) {
    if (drawing.colors.size() <= output.location) drawing.colors.resize(output.location + 1);
    drawing.colors[output.location] = frame(ColorFrameName(output.location));
  }
  drawing.depth = frame(kDepthFrameName);
  if (shape) return shape->first;
  throw UsageError(
      Concat("a draw needs an argument such as ",
             outputs.empty() ? "frame:depth=texture:64x64:fill:1" : "frame:0=texture:64x64"));
}

void CheckDepthAndStencil(const DrawCall& call, const runtime::Texture* frame) {
  const runtime::TexelFormat* format = frame ? frame->description().format : nullptr;
  if (call.sets_depth && (format == nullptr || !format->is_depth())) {
    throw UsageError("'depth' needs the argument frame:depth, in a format such as depth32float");
  }
  if (call.sets_stencil && (format == nullptr || !format->has_stencil())) {
    throw UsageError(
        "'stencil' needs the argument frame:depth, in a format such as depth24plus-stencil8");
  }
  const runtime::DrawState& state = call.state;
  if ((state.depth.bias != 0 || state.depth.slope_bias != 0) &&
      state.topology != Topology::kTriangles && state.topology != Topology::kTriangleStrip) {
    throw UsageError("only triangles can have a depth bias");
  }
}

bool UsesFactor(const runtime::ColorState& state, std::initializer_list<BlendFactor> factors) {
  return std::ranges::any_of(factors, [&](BlendFactor factor) {
    return state.color.source == factor || state.color.destination == factor ||
           state.alpha.source == factor || state.alpha.destination == factor;
  });
}

bool HasSecondSource(std::span<const StageVariable> outputs) {
  return std::ranges::count(outputs, std::optional(1U), &StageVariable::blend_source) != 0;
}

void CheckBlending(const Reflection& fragment, const Drawing& drawing) {
  using enum BlendFactor;
  const std::vector<StageVariable>& outputs = fragment.entry_points.front().outputs;
  for (const StageVariable& output : outputs) {
    const runtime::ColorState state = drawing.state.ColorAt(output.location);
    const runtime::Texture* frame = drawing.colors[output.location];
    if (frame == nullptr || !state.blends()) continue;
    const std::string name = ColorFrameName(output.location);
    if (frame->description().format->component() != ScalarType::kF32) {
      throw UsageError(Concat(name, " holds integers, which cannot be blended"));
    }
    if (!HasSecondSource(outputs) &&
        UsesFactor(state, {kSecondSource, kOneMinusSecondSource, kSecondSourceAlpha,
                           kOneMinusSecondSourceAlpha})) {
      throw UsageError(Concat(name, " blends by src1, but the shader has no @blend_src(1)"));
    }
    if (fragment.types[output.type].count < 4 &&
        UsesFactor(state, {kSourceAlpha, kOneMinusSourceAlpha, kSourceAlphaSaturated,
                           kSecondSourceAlpha, kOneMinusSecondSourceAlpha})) {
      throw UsageError(Concat(name, " blends by the shader's alpha, but its output has none"));
    }
  }
}

void SetUpBlending(const DrawCall& call, std::span<const Result> stages, Drawing& drawing) {
  for (const uint32_t location : call.blended_frames) {
    if (location < drawing.colors.size() && drawing.colors[location] != nullptr) continue;
    throw UsageError(Concat("'blend' names ", ColorFrameName(location), ", which the draw lacks"));
  }
  if (!call.state.colors.empty() &&
      std::ranges::count(drawing.colors, nullptr) == std::ssize(drawing.colors)) {
    throw UsageError("'blend' needs a color frame, such as frame:0");
  }
  drawing.state.colors.resize(drawing.colors.size());
  if (stages.size() == 1) return;
  const Reflection& fragment = stages.back().reflection;
  if (call.sets_equation) return CheckBlending(fragment, drawing);
  if (!HasSecondSource(fragment.entry_points.front().outputs)) return;
  for (runtime::ColorState& state : drawing.state.colors) {
    state.color = {BlendFactor::kSecondSource, BlendFactor::kOneMinusSecondSource};
    state.alpha = {BlendFactor::kSecondSourceAlpha, BlendFactor::kOneMinusSecondSourceAlpha};
  }
}

}  // namespace

Drawing PlanDrawing(const DrawCall& call, std::span<const Result> stages,
                    const Arguments& arguments) {
  Drawing drawing = {.instance_count = call.instances,
                     .first_vertex = call.first_vertex,
                     .first_instance = call.first_instance,
                     .state = call.state};
  AddVertexInputs(call, stages.front().reflection, arguments, drawing);
  std::span<const StageVariable> outputs;
  if (stages.size() > 1) outputs = stages.back().reflection.entry_points.front().outputs;
  const auto [width, height, depth] = AddFrames(outputs, arguments, drawing);
  if (const std::optional<runtime::Scissor>& scissor = call.state.scissor;
      scissor && (uint64_t{scissor->x} + scissor->width > width ||
                  uint64_t{scissor->y} + scissor->height > height)) {
    throw UsageError(
        Concat("the scissor reaches outside the frames, which are ", width, 'x', height));
  }
  CheckDepthAndStencil(call, drawing.depth);
  SetUpBlending(call, stages, drawing);
  return drawing;
}

}  // namespace refract::host
