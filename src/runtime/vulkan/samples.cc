#include "runtime/vulkan/samples.h"

#include <string>

#include "base/error.h"
#include "refract/compiler.h"
#include "runtime/sample_moves.h"
#include "runtime/vulkan/drawing.h"
#include "runtime/vulkan/program.h"
#include "runtime/vulkan/texture.h"

namespace refract::runtime::vulkan {
namespace {

using Usage = TextureDescription::Usage;

void MoveSamples(Context& context, Texture& from, Texture& to) {
  const std::string text =
      SampleMoveShaders((to.description().samples > 1 ? to : from).description());
  const Result shaders = Compile({Language::kWgsl, "samples.wgsl", text});
  REFRACT_CHECK(shaders.ok());
  SpirvProgram program(context, shaders.code, shaders.reflection);
  Draw(context, SampleMove(program, from, to));
}

}  // namespace

void WriteSamples(Context& context, Texture& texture, std::span<const std::byte> samples) {
  DeviceTexture plain(context, SpreadOut(texture.description(), Usage::kSampled));
  plain.Write(samples);
  MoveSamples(context, plain, texture);
}

void ReadSamples(Context& context, Texture& texture, std::span<std::byte> samples) {
  DeviceTexture plain(context, SpreadOut(texture.description(), Usage::kFrame));
  MoveSamples(context, texture, plain);
  plain.Read(samples);
}

}  // namespace refract::runtime::vulkan
