#include "runtime/metal_cpu/drawing.h"

#include <algorithm>
#include <deque>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "runtime/metal_cpu/fragment_stage.h"
#include "runtime/metal_cpu/guarded_memory.h"
#include "runtime/metal_cpu/program.h"
#include "runtime/metal_cpu/raster/coverage.h"
#include "runtime/metal_cpu/vertex_stage.h"

namespace refract::runtime::metal_cpu {
namespace {

constexpr size_t kMaxColorAttachments = 8;
// We keep the results of all the vertices until the fragment stage has run.
constexpr uint64_t kMaxVertices = 1 << 24;

class Shader {
 public:
  Shader(const Drawing::Shader& shader, Stage stage)
      : program_(static_cast<const CpuProgram&>(*shader.program)),
        entry_point_(program_.entry_point(shader.entry_point)),
        function_(program_.FunctionOf(entry_point_, stage)),
        launch_{.arguments = shader.arguments} {}

  const EntryPoint& entry_point() const { return entry_point_; }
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

std::optional<raster::Blending> BlendingOf(const EntryPoint& fragment) {
  const auto is_second = [](const StageVariable& output) { return output.blend_source == 1; };
  if (std::ranges::none_of(fragment.outputs, is_second)) return std::nullopt;
  constexpr auto kSecond = raster::BlendFactor::Of::kSecondSource;
  constexpr raster::Blending::Factors kMix = {.source = {.of = kSecond},
                                              .destination = {.of = kSecond, .one_minus = true}};
  return raster::Blending{.color = kMix, .alpha = kMix};
}

RenderState StateOf(const Drawing& drawing, const EntryPoint& fragment, Frames& frames) {
  if (drawing.colors.size() > kMaxColorAttachments) {
    throw Unsupported(Concat("Metal has only ", kMaxColorAttachments, " color attachments"));
  }
  RenderState state = {
      .front = raster::Winding::kCounterclockwise,
      .depth_test = {drawing.state.depth.compare == Comparison::kLess ? raster::Compare::kLess
                                                                      : raster::Compare::kAlways,
                     /*writes=*/true}};
  for (Texture* color : drawing.colors) {
    std::optional<ColorTarget>& target = state.colors.emplace_back();
    if (color != nullptr) target = ColorTarget{frames.Attach(*color), BlendingOf(fragment)};
  }
  if (drawing.depth != nullptr) state.depth = frames.Attach(*drawing.depth);

  const auto [width, height, depth] = frames.shape().size;
  state.viewport = {.width = static_cast<double>(width), .height = static_cast<double>(height)};
  state.scissor = {.right = width, .bottom = height};
  state.samples = frames.shape().samples;
  if (raster::SamplePositions(state.samples).empty()) {
    throw Unsupported(Concat("Metal cannot draw to a frame with ", state.samples, " samples"));
  }
  return state;
}

std::vector<VertexAttribute> AttributesOf(const Drawing& drawing) {
  using enum TexelFormat::Encoding;
  std::vector<VertexAttribute> attributes;
  for (const VertexInput& input : drawing.inputs) {
    const TexelFormat format = {.encoding = input.scalar == ScalarType::kI32   ? kSint
                                            : input.scalar == ScalarType::kU32 ? kUint
                                                                               : kFloat,
                                .stored = input.scalar,
                                .channels = input.lanes,
                                .size = input.lanes * (input.scalar == ScalarType::kF16 ? 2 : 4)};
    Bytes values(input.values.size);
    input.values.buffer->Read(input.values.offset, values);
    attributes.push_back({input.location, format, input.stride, std::move(values)});
  }
  return attributes;
}

// The vertices to run, and the primitives that they make.
struct Assembly {
  std::vector<VertexId> vertices;
  std::vector<Primitive> primitives;
};

Assembly Assemble(const Drawing& drawing) {
  if (uint64_t{drawing.vertex_count} * drawing.instance_count > kMaxVertices) {
    throw Unsupported(Concat("metal-cpu draws at most ", kMaxVertices, " vertices at once"));
  }
  Assembly assembly;
  for (uint32_t instance = 0; instance < drawing.instance_count; ++instance) {
    for (uint32_t vertex = 0; vertex < drawing.vertex_count; ++vertex) {
      const size_t last = assembly.vertices.size();
      assembly.vertices.push_back({vertex, instance});
      if (drawing.state.topology == Topology::kPoints) {
        assembly.primitives.push_back({{last, last, last}, vertex, /*is_point=*/true});
      } else if (vertex % 3 == 2) {
        assembly.primitives.push_back({{last - 2, last - 1, last}, vertex / 3});
      }
    }
  }
  return assembly;
}

}  // namespace

void Draw(const Drawing& drawing) {
  const Shader vertex(drawing.vertex, Stage::kVertex);
  const Shader fragment(drawing.fragment, Stage::kFragment);
  Frames frames;
  const RenderState state = StateOf(drawing, fragment.entry_point(), frames);
  Assembly assembly = Assemble(drawing);
  const VertexStage vertices(vertex.function(), AttributesOf(drawing),
                             std::move(assembly.vertices));
  if (drawing.state.topology == Topology::kPoints) vertices.RequirePointSize();
  const FragmentLinkage linkage = Link(vertex.function(), fragment.function(), state);

  vertex.Run([&](const BoundFunction& bound) { vertices.Run(bound); });
  if (!vertices.rasterizes()) return;
  fragment.Run([&](const BoundFunction& bound) {
    RunFragmentStage(fragment.function(), bound, linkage, state, vertices, assembly.primitives);
  });
  frames.WriteBack();
}

}  // namespace refract::runtime::metal_cpu
