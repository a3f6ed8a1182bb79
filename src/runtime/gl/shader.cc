#include "runtime/gl/shader.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/concat.h"
#include "runtime/capacity.h"
#include "runtime/gl/capabilities.h"

namespace refract::runtime::gl {
namespace {

struct StageNames {
  GLenum shader, uniform_blocks, storage_blocks, texture_units, image_units;
};

// In the order of Stage.
constexpr auto kStages = std::to_array<StageNames>({
    {GL_COMPUTE_SHADER, GL_MAX_COMPUTE_UNIFORM_BLOCKS, GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS,
     GL_MAX_COMPUTE_TEXTURE_IMAGE_UNITS, GL_MAX_COMPUTE_IMAGE_UNIFORMS},
    {GL_VERTEX_SHADER, GL_MAX_VERTEX_UNIFORM_BLOCKS, GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS,
     GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS, GL_MAX_VERTEX_IMAGE_UNIFORMS},
    {GL_FRAGMENT_SHADER, GL_MAX_FRAGMENT_UNIFORM_BLOCKS, GL_MAX_FRAGMENT_SHADER_STORAGE_BLOCKS,
     GL_MAX_TEXTURE_IMAGE_UNITS, GL_MAX_FRAGMENT_IMAGE_UNIFORMS},
});

void DeleteShader(const Api& api, GLuint name) { api.glDeleteShader(name); }

bool Compile(const Api& api, Stage stage, std::string_view code, Owned& shader) {
  shader.name = api.glCreateShader(kStages.at(static_cast<size_t>(stage)).shader);
  const char* const text = code.data();
  const auto length = static_cast<GLint>(code.size());
  api.glShaderSource(shader.name, 1, &text, &length);
  api.glCompileShader(shader.name);
  GLint status = GL_FALSE;
  api.glGetShaderiv(shader.name, GL_COMPILE_STATUS, &status);
  return status == GL_TRUE;
}

std::string LogOf(GLuint object, PFNGLGETSHADERIVPROC get, PFNGLGETSHADERINFOLOGPROC get_log) {
  GLint length = 0;
  get(object, GL_INFO_LOG_LENGTH, &length);
  std::string log(length, '\0');
  get_log(object, length, &length, log.data());
  log.resize(length);
  return log;
}

void RequireResourcesFit(const Context& context, const Reflection& reflection) {
  const EntryPoint& entry_point = reflection.entry_points.front();
  const StageNames& stage = kStages.at(static_cast<size_t>(entry_point.stage));
  const auto require = [&](Slot::Kind kind, GLenum in_stage, GLenum in_all, std::string_view what) {
    uint64_t count = 0;
    for (const GlslUniform& uniform : reflection.glsl.uniforms) {
      if (uniform.slot.kind != kind) continue;
      ++count;
      RequireAtMost(uint64_t{uniform.slot.index} + 1, context.Integer(in_all),
                    Concat("binding points for ", what));
    }
    RequireAtMost(count, context.Integer(in_stage), what);
  };
  using enum Slot::Kind;
  require(kUniformBlock, stage.uniform_blocks, GL_MAX_UNIFORM_BUFFER_BINDINGS, "uniform blocks");
  require(kStorageBlock, stage.storage_blocks, GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS,
          "storage blocks");
  require(kTextureUnit, stage.texture_units, GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, "textures");
  require(kImageUnit, stage.image_units, GL_MAX_IMAGE_UNITS, "images");

  for (const Resource& resource : entry_point.resources) {
    if (resource.slot.kind != kUniformBlock) continue;
    RequireAtMost(reflection.types[resource.type].size, context.Integer(GL_MAX_UNIFORM_BLOCK_SIZE),
                  "bytes in a uniform block");
  }
}

void RequireLocationsFit(const Context& context, const EntryPoint& entry_point) {
  const bool is_vertex = entry_point.stage == Stage::kVertex;
  const auto require = [&](const std::vector<StageVariable>& variables, GLenum limit,
                           std::string_view what) {
    for (const StageVariable& variable : variables) {
      RequireAtMost(uint64_t{variable.location} + 1, context.Integer(limit), what);
    }
  };
  require(entry_point.inputs, is_vertex ? GL_MAX_VERTEX_ATTRIBS : GL_MAX_VARYING_VECTORS, "inputs");
  require(entry_point.outputs, is_vertex ? GL_MAX_VARYING_VECTORS : GL_MAX_DRAW_BUFFERS, "outputs");
}

// ES 3.00 cannot state its bindings. A driver does not know a name that the code has no need of.
void BindByName(const Api& api, GLuint program, const GlslUniform& uniform) {
  if (uniform.slot.kind == Slot::Kind::kTextureUnit) {
    api.glProgramUniform1i(program, api.glGetUniformLocation(program, uniform.name.c_str()),
                           static_cast<GLint>(uniform.slot.index));
    return;
  }
  const GLuint block = api.glGetUniformBlockIndex(program, uniform.name.c_str());
  if (block != GL_INVALID_INDEX) api.glUniformBlockBinding(program, block, uniform.slot.index);
}

}  // namespace

std::string VersionLine(uint32_t version) {
  return Concat("#version ", version, version == 450 ? "\n" : " es\n");
}

bool TryCompile(Context& context, Stage stage, std::string_view code) {
  Owned shader(context, DeleteShader);
  bool compiles = false;
  context.Use("compiling a shader", [&] { compiles = Compile(context.api, stage, code, shader); });
  return compiles;
}

Shader::Shader(Context& context, std::string_view code, Reflection reflection)
    : reflection_(std::move(reflection)), object_(context, DeleteShader) {
  if (reflection_.entry_points.size() != 1) throw DriverError("GLSL must have one entry point");
  context.Use("compiling a shader", [&] {
    const Api& api = context.api;
    RequireResourcesFit(context, reflection_);
    RequireLocationsFit(context, entry_point());
    if (Compile(api, entry_point().stage, code, object_)) return;
    for (const std::string& extension : glsl().extensions) {
      if (HasExtension(context, glsl().version, extension)) continue;
      throw Unsupported(Concat("the device '", context.info.name, "' lacks ", extension));
    }
    throw DriverError(Concat("glCompileShader failed\n",
                             LogOf(name(), api.glGetShaderiv, api.glGetShaderInfoLog)));
  });
}

Pipeline::Pipeline(Context& context, std::span<const Shader* const> shaders)
    : object_(context, [](const Api& api, GLuint name) { api.glDeleteProgram(name); }) {
  context.Use("linking a program", [&] {
    const Api& api = context.api;
    object_.name = api.glCreateProgram();
    for (const Shader* shader : shaders) api.glAttachShader(name(), shader->name());
    api.glLinkProgram(name());
    GLint status = GL_FALSE;
    api.glGetProgramiv(name(), GL_LINK_STATUS, &status);
    if (status != GL_TRUE) {
      throw DriverError(Concat("glLinkProgram failed\n",
                               LogOf(name(), api.glGetProgramiv, api.glGetProgramInfoLog)));
    }
    for (const Shader* shader : shaders) {
      if (shader->glsl().version != 300) continue;
      for (const GlslUniform& uniform : shader->glsl().uniforms) BindByName(api, name(), uniform);
    }
  });
}

}  // namespace refract::runtime::gl
