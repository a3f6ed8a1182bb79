#include "runtime/sample_moves.h"

#include <string_view>

#include "base/concat.h"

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

}  // namespace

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
