#include "runtime/sample_moves.h"

#include <algorithm>
#include <string_view>

#include "base/concat.h"
#include "runtime/depth_stencil.h"

namespace refract::runtime {
namespace {

// This WGSL must follow declarations of kSamples, the types Plain and Multisampled, and the struct
// Output, which holds a texel.
constexpr std::string_view kShaders = R"(
@group(0) @binding(0) var plain: Plain;
@group(0) @binding(0) var multisampled: Multisampled;

@vertex fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2(i & 1, i >> 1)) * 4 - 1, 0, 1);
}
@fragment fn fold(@builtin(position) at: vec4f, @builtin(sample_index) sample: u32) -> Output {
  return Output(textureLoad(plain, vec2u(at.xy) * vec2(kSamples, 1) + vec2(sample, 0), 0));
}
@fragment fn spread(@builtin(position) at: vec4f) -> Output {
  return Output(textureLoad(multisampled, vec2u(at.xy) / vec2(kSamples, 1), u32(at.x) % kSamples));
}
)";
enum Shader : uint8_t { kCover, kFold, kSpread };

// This WGSL must follow a declaration of kSamples. Instance N moves bit N of each stencil.
constexpr std::string_view kStencilShaders = R"(
@group(0) @binding(0) var plain: texture_2d<u32>;
struct Corner { @builtin(position) at: vec4f, @location(0) @interpolate(flat) bit: u32 }

@vertex fn cover(@builtin(vertex_index) i: u32, @builtin(instance_index) n: u32) -> Corner {
  return Corner(vec4f(vec2f(vec2(i & 1, i >> 1)) * 4 - 1, 0, 1), 1u << n);
}
@fragment fn fold(corner: Corner, @builtin(sample_index) sample: u32) {
  let stencil = textureLoad(plain, vec2u(corner.at.xy) * vec2(kSamples, 1) + vec2(sample, 0), 0).r;
  if (stencil & corner.bit) == 0 { discard; }
}
@fragment fn spread(corner: Corner) -> @location(0) f32 { return f32(corner.bit) / 255; }
)";
constexpr uint32_t kStencilBits = 8;

using Usage = TextureDescription::Usage;

std::string TypesFor(const TexelFormat& format) {
  if (format.is_depth()) {
    return "alias Plain = texture_depth_2d; alias Multisampled = texture_depth_multisampled_2d;"
           "struct Output { @builtin(frag_depth) texel: f32 }";
  }
  const ScalarType component = format.component();
  return Concat("alias T = ",
                component == ScalarType::kF32   ? 'f'
                : component == ScalarType::kU32 ? 'u'
                                                : 'i',
                "32;",
                "alias Plain = texture_2d<T>; alias Multisampled = texture_multisampled_2d<T>;"
                "struct Output { @location(0) texel: vec4<T> }");
}

TextureDescription InFormat(TextureDescription texture, std::string_view format) {
  texture.format = FindTexelFormat(format);
  return texture;
}

// The plain texture for a multisampled one's colors or depths.
TextureDescription PlainFor(const TextureDescription& texture, Usage usage) {
  return SpreadOut(texture.format->has_stencil() ? InFormat(texture, "depth32float") : texture,
                   usage);
}

void WriteValues(const SampleMover& mover, Texture& texture, std::span<const std::byte> values) {
  const auto plain = mover.create(PlainFor(texture.description(), Usage::kSampled));
  plain->Write(values);
  const auto program = mover.load(SampleMoveShaders(texture.description()));
  mover.draw(SampleMove(*program, *plain, texture));
}

void ReadValues(const SampleMover& mover, Texture& texture, std::span<std::byte> values) {
  const auto plain = mover.create(PlainFor(texture.description(), Usage::kFrame));
  const auto program = mover.load(SampleMoveShaders(texture.description()));
  mover.draw(SampleMove(*program, texture, *plain));
  plain->Read(values);
}

std::unique_ptr<Program> LoadStencilShaders(const SampleMover& mover, const Texture& texture) {
  return mover.load(
      Concat("const kSamples = ", texture.description().samples, "u;", kStencilShaders));
}

// A draw over the whole texture that leaves its depths alone.
Drawing Cover(Program& program, Texture& texture, StencilState::Face face) {
  return {.vertex = {&program, kCover},
          .vertex_count = 3,
          .instance_count = 1,
          .depth = &texture,
          .state = {.depth = {.compare = Comparison::kAlways, .writes = false},
                    .stencil = {.front = face, .back = face, .reference = UINT8_MAX}}};
}

void WriteStencils(const SampleMover& mover, Texture& texture, std::span<const std::byte> values) {
  const auto program = LoadStencilShaders(mover, texture);
  mover.draw(Cover(*program, texture, {.pass = StencilOperation::kZero}));

  const auto plain =
      mover.create(SpreadOut(InFormat(texture.description(), "r8uint"), Usage::kSampled));
  plain->Write(values);
  Drawing drawing = Cover(*program, texture, {.pass = StencilOperation::kReplace});
  drawing.fragment = {program.get(), kFold, {plain.get()}};
  for (uint32_t bit = 0; bit < kStencilBits; ++bit) {
    const auto has_it = [&](std::byte value) {
      return (std::to_integer<int>(value) >> bit & 1) != 0;
    };
    if (std::ranges::none_of(values, has_it)) continue;
    drawing.first_instance = bit;
    drawing.state.stencil.write_mask = 1U << bit;
    mover.draw(drawing);
  }
}

// Each bit that is set passes the test, and adds its value to a multisampled color.
void ReadStencils(const SampleMover& mover, Texture& texture, std::span<std::byte> values) {
  const auto sums = mover.create(InFormat(texture.description(), "r8unorm"));
  sums->Write(Bytes(values.size()));
  const auto program = LoadStencilShaders(mover, texture);
  Drawing drawing = Cover(*program, texture, {.compare = Comparison::kEqual});
  drawing.fragment = {program.get(), kSpread};
  drawing.colors = {sums.get()};
  drawing.state.colors = {{.color = {.destination = BlendFactor::kOne}}};
  for (uint32_t bit = 0; bit < kStencilBits; ++bit) {
    drawing.first_instance = bit;
    drawing.state.stencil.read_mask = 1U << bit;
    mover.draw(drawing);
  }
  sums->Read(values);
}

}  // namespace

void SampleMover::Write(Texture& texture, std::span<const std::byte> samples) const {
  const TexelFormat& format = *texture.description().format;
  if (!format.has_stencil()) return WriteValues(*this, texture, samples);
  if (!format.is_depth()) return WriteStencils(*this, texture, samples);
  const auto planes = DepthStencilPlanes::Split(samples);
  WriteValues(*this, texture, planes.depths);
  WriteStencils(*this, texture, planes.stencils);
}

void SampleMover::Read(Texture& texture, std::span<std::byte> samples) const {
  const TexelFormat& format = *texture.description().format;
  if (!format.has_stencil()) return ReadValues(*this, texture, samples);
  if (!format.is_depth()) return ReadStencils(*this, texture, samples);
  DepthStencilPlanes planes(samples.size());
  ReadValues(*this, texture, planes.depths);
  ReadStencils(*this, texture, planes.stencils);
  planes.Join(samples);
}

TextureDescription SpreadOut(TextureDescription multisampled, TextureDescription::Usage usage) {
  multisampled.size[0] *= multisampled.samples;
  multisampled.samples = 1;
  multisampled.usage = usage;
  return multisampled;
}

std::string SampleMoveShaders(const TextureDescription& multisampled) {
  return Concat("const kSamples = ", multisampled.samples, "u;", TypesFor(*multisampled.format),
                kShaders);
}

Drawing SampleMove(Program& program, Texture& from, Texture& to) {
  Drawing drawing = {
      .vertex = {&program, kCover},
      .fragment = {&program, to.description().samples > 1 ? kFold : kSpread, {&from}},
      .vertex_count = 3,
      .instance_count = 1,
      .state = {.depth = {.compare = Comparison::kAlways}}};
  (to.description().format->is_depth() ? drawing.depth : drawing.colors.emplace_back()) = &to;
  return drawing;
}

}  // namespace refract::runtime
