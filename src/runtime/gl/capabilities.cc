#include "runtime/gl/capabilities.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "base/concat.h"
#include "runtime/gl/shader.h"

namespace refract::runtime::gl {
namespace {

using Kind = TargetDriver::Kind;

// A driver that is not listed gets the workarounds for any driver.
TargetDriver IdentifyDriver(std::string_view renderer, std::string_view version) {
  constexpr auto kMarks = std::to_array<std::pair<std::string_view, Kind>>(
      {{"llvmpipe", Kind::kLavapipe}, {"NVIDIA", Kind::kNvidia}});
  TargetDriver driver;
  for (const auto& [mark, kind] : kMarks) {
    if (renderer.starts_with(mark)) driver.kind = kind;
  }
  constexpr std::string_view kMesa = "Mesa ";
  const size_t start = version.find(kMesa);
  if (driver.kind == Kind::kAny || start == std::string_view::npos) return driver;
  const std::string_view number = version.substr(start + kMesa.size());
  const char* const end = number.data() + number.size();
  const char* const dot =
      std::from_chars(number.data(), number.data() + number.size(), driver.major_version).ptr;
  if (dot != end) std::from_chars(dot + 1, end, driver.minor_version);
  return driver;
}

Limits LimitsOf(const Context& context) {
  const auto number = [&](GLenum name) { return static_cast<uint32_t>(context.Integer(name)); };
  const auto extent = [&](GLenum name) {
    Extent sides;
    for (GLuint axis = 0; axis < sides.size(); ++axis) {
      GLint64 side = 0;
      context.api.glGetInteger64i_v(name, axis, &side);
      sides[axis] = static_cast<uint32_t>(side);
    }
    return sides;
  };
  return {.workgroup_count = extent(GL_MAX_COMPUTE_WORK_GROUP_COUNT),
          .workgroup_size = extent(GL_MAX_COMPUTE_WORK_GROUP_SIZE),
          .workgroup_invocations = number(GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS),
          .workgroup_memory = number(GL_MAX_COMPUTE_SHARED_MEMORY_SIZE),
          .buffer_size = number(GL_MAX_SHADER_STORAGE_BLOCK_SIZE),
          .buffer_offset_alignment = std::max(number(GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT),
                                              number(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT)),
          .allocation_size = INT32_MAX,  // OpenGL states no limit, but counts some bytes in an int.
          .texture_size_2d = number(GL_MAX_TEXTURE_SIZE),
          .texture_size_3d = number(GL_MAX_3D_TEXTURE_SIZE),
          .texture_size_buffer = number(GL_MAX_TEXTURE_BUFFER_SIZE),
          .texture_layers = number(GL_MAX_ARRAY_TEXTURE_LAYERS),
          .buffers = number(GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS),
          .sampled_textures = number(GL_MAX_COMPUTE_TEXTURE_IMAGE_UNITS),
          .storage_textures = number(GL_MAX_COMPUTE_IMAGE_UNIFORMS),
          .samplers = number(GL_MAX_COMPUTE_TEXTURE_IMAGE_UNITS)};
}

}  // namespace

DeviceInfo Describe(Context& context) {
  DeviceInfo info = {
      .target = Target::kGlsl, .features = {Feature::kImages, Feature::kFp64}, .can_draw = true};
  context.Use("describing the device", [&] {
    info.name = context.Text(GL_RENDERER);
    info.driver = IdentifyDriver(info.name, context.Text(GL_VERSION));
    info.is_cpu = info.driver.kind == Kind::kLavapipe;
    info.limits = LimitsOf(context);
    if (HasExtension(context, 450, "GL_AMD_gpu_shader_half_float"))
      info.features.Add(Feature::kFp16);
  });
  return info;
}

bool HasExtension(Context& context, uint32_t version, std::string_view extension) {
  const std::string code =
      Concat(VersionLine(version), "#ifndef ", extension, "\n#error\n#endif\nvoid main() {}\n");
  return TryCompile(context, Stage::kFragment, code);
}

}  // namespace refract::runtime::gl
