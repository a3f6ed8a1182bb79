#include "runtime/vulkan/samples.h"

#include <memory>
#include <string>

#include "base/error.h"
#include "refract/compiler.h"
#include "runtime/sample_moves.h"
#include "runtime/vulkan/drawing.h"
#include "runtime/vulkan/program.h"
#include "runtime/vulkan/texture.h"

namespace refract::runtime::vulkan {
namespace {

SampleMover MoverFor(Context& context) {
  return {.create =
              [&](const TextureDescription& description) {
                return std::make_unique<DeviceTexture>(context, description);
              },
          .load =
              [&](const std::string& wgsl) {
                const Result shaders = Compile({Language::kWgsl, "samples.wgsl", wgsl},
                                               {.features = context.info().features});
                REFRACT_CHECK(shaders.ok());
                return std::make_unique<SpirvProgram>(context, shaders.code, shaders.reflection);
              },
          .draw = [&](const Drawing& drawing) { Draw(context, drawing); }};
}

}  // namespace

void WriteSamples(Context& context, Texture& texture, std::span<const std::byte> samples) {
  MoverFor(context).Write(texture, samples);
}

void ReadSamples(Context& context, Texture& texture, std::span<std::byte> samples) {
  MoverFor(context).Read(texture, samples);
}

}  // namespace refract::runtime::vulkan
