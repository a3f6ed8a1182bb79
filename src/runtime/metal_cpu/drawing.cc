#include "runtime/metal_cpu/drawing.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "runtime/metal_cpu/assembly.h"
#include "runtime/metal_cpu/fragment_stage.h"
#include "runtime/metal_cpu/guarded_memory.h"
#include "runtime/metal_cpu/program.h"
#include "runtime/metal_cpu/raster/coverage.h"
#include "runtime/metal_cpu/vertex_stage.h"

namespace refract::runtime::metal_cpu {
namespace {

constexpr size_t kMaxColorAttachments = 8;

class Shader {
 public:
  Shader(const Drawing::Shader& shader, Stage stage)
      : program_(static_cast<const CpuProgram&>(*shader.program)),
        entry_point_(program_.entry_point(shader.entry_point)),
        function_(program_.FunctionOf(entry_point_, stage)),
        launch_(shader.AsLaunch()) {}

  const Function& function() const { return function_; }
  void Run(const std::function<void(const BoundFunction&)>& work) const {
    program_.Run(entry_point_, function_, launch_, work);
  }

 private:
  const CpuProgram& program_;
  const EntryPoint& entry_point_;
  const Function& function_;
  Launch launch_;
};

// Copies of the frames, which a child process can draw to.
class Frames {
 public:
  raster::Attachment Attach(Texture& texture) {
    const std::span<std::byte> texels = copies_.emplace_back(texture).memory.bytes();
    texture.Read(texels);
    return {texture.description(), texels};
  }

  // All the frames have one size and one number of samples, so any of them will do.
  const TextureDescription& shape() const {
    if (copies_.empty()) throw DriverError("a draw needs a frame");
    return copies_.front().texture.description();
  }

  void WriteBack() const {
    for (const Copy& copy : copies_) copy.texture.Write(copy.memory.bytes());
  }

 private:
  struct Copy {
    explicit Copy(Texture& frame)
        : texture(frame), memory(frame.description().SizeInBytes(), GuardedMemory::kNarrowGuard) {}

    Texture& texture;
    GuardedMemory memory;
  };

  std::deque<Copy> copies_;
};

// Returns the pixels of the scissor whose centers are in the viewport.
raster::Rectangle DrawnArea(const Scissor& scissor, const Viewport& viewport) {
  const auto edge = [](double at, uint32_t start, uint32_t length) {
    return static_cast<uint32_t>(std::clamp<double>(std::ceil(at - 0.5), start, start + length));
  };
  return {edge(viewport.x, scissor.x, scissor.width), edge(viewport.y, scissor.y, scissor.height),
          edge(viewport.x + viewport.width, scissor.x, scissor.width),
          edge(viewport.y + viewport.height, scissor.y, scissor.height)};
}

RenderState StateOf(const Drawing& drawing, Frames& frames) {
  if (drawing.colors.size() > kMaxColorAttachments) {
    throw Unsupported(Concat("Metal has only ", kMaxColorAttachments, " color attachments"));
  }
  const DrawState& given = drawing.state;
  const auto [red, green, blue, alpha] = given.blend_constant;
  RenderState state = {.front = given.front_is_clockwise ? raster::Winding::kClockwise
                                                         : raster::Winding::kCounterclockwise,
                       .cull = given.cull,
                       .test = {given.depth, given.stencil},
                       .blend_constant = {{red, green, blue, alpha}}};
  for (Texture* color : drawing.colors) {
    const ColorState blending = given.ColorAt(state.colors.size());
    std::optional<ColorTarget>& target = state.colors.emplace_back();
    if (color != nullptr) target = ColorTarget{frames.Attach(*color), blending};
  }
  if (drawing.depth != nullptr) state.depth = frames.Attach(*drawing.depth);

  const auto [width, height, depth] = frames.shape().size;
  const Viewport viewport = given.viewport.value_or(
      Viewport{.width = static_cast<float>(width), .height = static_cast<float>(height)});
  const Scissor scissor = given.scissor.value_or(Scissor{.width = width, .height = height});
  if (uint64_t{scissor.x} + scissor.width > width || uint64_t{scissor.y} + scissor.height > height)
    throw DriverError("the scissor reaches outside the frames");
  state.viewport = {{viewport.x, viewport.y},
                    viewport.width,
                    viewport.height,
                    viewport.min_depth,
                    viewport.max_depth};
  state.scissor = DrawnArea(scissor, viewport);
  state.samples = frames.shape().samples;
  if (raster::SamplePositions(state.samples).empty()) {
    throw Unsupported(Concat("Metal cannot draw to a frame with ", state.samples, " samples"));
  }
  return state;
}

// The texel format that stores its channels as the input stores its lanes.
TexelFormat FormatOf(const VertexInput& input) {
  using enum TexelFormat::Encoding;
  using enum ScalarType;
  if (input.packing == VertexInput::Packing::kBgra) return *FindTexelFormat("bgra8unorm");
  const bool is_signed = input.scalar == kI8 || input.scalar == kI16 || input.scalar == kI32;
  TexelFormat format = {.encoding = is_signed ? kSint : kUint,
                        .stored = input.scalar,
                        .channels = input.lanes,
                        .size = input.size()};
  if (input.packing == VertexInput::Packing::k1010102) format = *FindTexelFormat("rgb10a2unorm");
  if (input.normalized) format.encoding = is_signed ? kSnorm : kUnorm;
  if (input.scalar == kF16 || input.scalar == kF32) format.encoding = kFloat;
  return format;
}

std::vector<VertexAttribute> AttributesOf(const Drawing& drawing) {
  std::vector<VertexAttribute> attributes;
  for (const VertexInput& input : drawing.inputs) {
    Bytes values(input.values.size);
    input.values.buffer->Read(input.values.offset, values);
    attributes.push_back(
        {input.location, FormatOf(input), input.stride, std::move(values), input.per_instance});
  }
  return attributes;
}

void DrawOnce(const Drawing& drawing) {
  const Shader vertex(drawing.vertex, Stage::kVertex);
  std::optional<Shader> fragment;
  if (drawing.fragment.program != nullptr) fragment.emplace(drawing.fragment, Stage::kFragment);
  Frames frames;
  const RenderState state = StateOf(drawing, frames);
  Assembly assembly = Assemble(drawing);
  const VertexStage vertices(vertex.function(), AttributesOf(drawing),
                             std::move(assembly.vertices));
  if (drawing.state.topology == Topology::kPoints) vertices.RequirePointSize();
  const FragmentLinkage linkage =
      fragment ? Link(vertex.function(), fragment->function(), state) : FragmentLinkage();

  vertex.Run([&](const BoundFunction& bound) { vertices.Run(bound); });
  if (!vertices.rasterizes()) return;
  if (fragment) {
    fragment->Run([&](const BoundFunction& bound) {
      RunFragmentStage(fragment->function(), bound, linkage, state, vertices, assembly.primitives);
    });
  } else {
    DrawWithoutFunction(state, vertices, assembly.primitives);
  }
  frames.WriteBack();
}

}  // namespace

void Draw(const Drawing& drawing) {
  const std::function<void()> draw = [&] { DrawOnce(drawing); };
  drawing.repeat ? drawing.repeat(draw) : draw();
}

}  // namespace refract::runtime::metal_cpu
