#include "runtime/vulkan/samples.h"

#include <string>
#include <string_view>

#include "base/concat.h"
#include "base/error.h"
#include "refract/compiler.h"
#include "runtime/vulkan/drawing.h"
#include "runtime/vulkan/program.h"
#include "runtime/vulkan/texture.h"

namespace refract::runtime::vulkan {
namespace {

using Usage = TextureDescription::Usage;

// Needs kSamples, the types Plain and Multisampled, and the struct Output, which takes a texel.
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

void MoveSamples(Context& context, Texture& from, Texture& to) {
  const bool folds = to.description().samples > 1;
  const TextureDescription& multisampled = (folds ? to : from).description();
  const std::string text = Concat("const kSamples = ", multisampled.samples, "u;",
                                  TypesFor(*multisampled.format), kShaders);
  const Result shaders = Compile({Language::kWgsl, "samples.wgsl", text});
  REFRACT_CHECK(shaders.ok());

  SpirvProgram program(context, shaders.code, shaders.reflection);
  Drawing drawing = {.vertex = {&program, kCover},
                     .fragment = {&program, folds ? kFold : kSpread, {&from}},
                     .vertex_count = 3,
                     .instance_count = 1,
                     .depth_test = false};
  (multisampled.format->is_depth() ? drawing.depth : drawing.colors.emplace_back()) = &to;
  Draw(context, drawing);
}

TextureDescription PlainLike(TextureDescription texture, Usage usage) {
  texture.size[0] *= texture.samples;
  texture.samples = 1;
  texture.usage = usage;
  return texture;
}

}  // namespace

void WriteSamples(Context& context, Texture& texture, std::span<const std::byte> samples) {
  DeviceTexture plain(context, PlainLike(texture.description(), Usage::kSampled));
  plain.Write(samples);
  MoveSamples(context, plain, texture);
}

void ReadSamples(Context& context, Texture& texture, std::span<std::byte> samples) {
  DeviceTexture plain(context, PlainLike(texture.description(), Usage::kFrame));
  MoveSamples(context, texture, plain);
  plain.Read(samples);
}

}  // namespace refract::runtime::vulkan
