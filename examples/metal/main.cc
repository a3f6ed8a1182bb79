// Compiles one WGSL file to MSL. Its kernel makes a rectangle and a palette, its render stages draw
// with them, and the program checks the picture.

#include <refract/compiler.h>

#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "pipelines.h"

namespace {

constexpr refract::Source kFlag = {refract::Language::kWgsl, "flag.wgsl", R"(
  @group(0) @binding(0) var<storage, read_write> corners: array<vec2f>;
  @group(0) @binding(1) var painted: texture_storage_2d<rgba8unorm, write>;

  @compute @workgroup_size(8)
  fn main(@builtin(local_invocation_index) i: u32) {
    if i < arrayLength(&corners) {
      corners[i] = array(vec2f(-1, -1), vec2(1, -1), vec2(1, 1))[i % 3] * select(1.0, -1.0, i >= 3);
    }
    if i < 2 {
      textureStore(painted, vec2(i, 0), vec4(f32(1 - i), 0, f32(i), 1));
    }
  }

  var<immediate> scale: vec2f;
  @group(1) @binding(0) var palette: texture_2d<f32>;
  @group(1) @binding(1) var nearest: sampler;

  struct Corner {
    @builtin(position) position: vec4f,
    @location(0) across: f32,
  }

  @vertex
  fn place(@location(0) corner: vec2f) -> Corner {
    return Corner(vec4(corner * scale, 0, 1), corner.x / 2 + 0.5);
  }

  @fragment
  fn shade(@location(0) across: f32) -> @location(0) vec4f {
    return textureSample(palette, nearest, vec2(across, 0.5));
  })"};

constexpr uint32_t kWidth = 8;
constexpr uint32_t kHeight = 4;
constexpr uint32_t kCorners = 6;

constexpr const char* kWanted =
    "........\n"
    ".rrrbbb.\n"
    ".rrrbbb.\n"
    "........\n";

refract::Result CompileForMetal(const refract::Source& source) {
  refract::Result result = refract::Compile(source, {.target = refract::Target::kMsl});
  for (const refract::Diagnostic& diagnostic : result.diagnostics) {
    std::cerr << refract::Format(diagnostic);
  }
  if (!result.ok()) throw std::runtime_error(std::string(source.name) + " did not compile");
  return result;
}

std::vector<uint32_t> Render() {
  const AutoreleasePool pool;
  Device device;
  const Pipelines pipelines(device, CompileForMetal(kFlag));
  const Owned corners = device.NewBuffer(kCorners * sizeof(float[2]));
  const Owned palette = device.NewTexture(2, 1, kShaderRead | kShaderWrite);
  const Owned frame = device.NewTexture(kWidth, kHeight, kRenderTarget);
  const Owned sampler = device.NewSampler();
  const float scale[] = {0.75F, 0.5F};

  pipelines.Dispatch("main", {{"corners", {corners.get()}}, {"painted", {palette.get()}}},
                     {1, 1, 1});
  pipelines.Draw("place", "shade",
                 {{"corner", {corners.get()}},
                  {"scale", {.bytes = std::as_bytes(std::span(scale))}},
                  {"palette", {palette.get()}},
                  {"nearest", {sampler.get()}}},
                 kCorners, {{0, frame.get()}});
  return device.Read(frame.get(), kWidth, kHeight);
}

char LetterOf(uint32_t texel) {
  if (texel == 0xFF0000FF) return 'r';
  if (texel == 0xFFFF0000) return 'b';
  return texel == 0 ? '.' : '?';
}

}  // namespace

int main() {
  try {
    std::string picture;
    for (const uint32_t texel : Render()) {
      picture += LetterOf(texel);
      if (picture.size() % (kWidth + 1) == kWidth) picture += '\n';
    }
    std::cout << picture;
    if (picture != kWanted) throw std::runtime_error("the picture is wrong");
  } catch (const std::exception& error) {
    std::cerr << "metal_host: " << error.what() << '\n';
    return 1;
  }
  return 0;
}
