#include "runtime/gl/drawing.h"

#include <algorithm>
#include <array>
#include <vector>

#include "runtime/capacity.h"
#include "runtime/gl/bindings.h"
#include "runtime/gl/fixed_function.h"
#include "runtime/gl/program.h"
#include "runtime/gl/texture.h"

namespace refract::runtime::gl {
namespace {

const Shader& ShaderOf(const Drawing::Shader& stage) {
  return static_cast<const GlslProgram&>(*stage.program).shader(stage.entry_point);
}

// Returns the size of the frames.
Extent AttachFrames(const Context& context, const Drawing& drawing, GLuint framebuffer) {
  const Api& api = context.api;
  Extent size = {};
  const auto attach = [&](GLenum attachment, const Texture& frame) {
    api.glNamedFramebufferTexture(framebuffer, attachment,
                                  static_cast<const DeviceTexture&>(frame).name(), 0);
    size = frame.description().size;
  };

  RequireAtMost(drawing.colors.size(), context.Integer(GL_MAX_DRAW_BUFFERS), "color attachments");
  std::vector<GLenum> buffers(drawing.colors.size(), GL_NONE);
  for (GLenum location = 0; location < buffers.size(); ++location) {
    if (drawing.colors[location] == nullptr) continue;
    attach(GL_COLOR_ATTACHMENT0 + location, *drawing.colors[location]);
    if (drawing.fragment.program != nullptr) buffers[location] = GL_COLOR_ATTACHMENT0 + location;
  }
  api.glNamedFramebufferDrawBuffers(framebuffer, static_cast<GLsizei>(buffers.size()),
                                    buffers.data());
  if (drawing.depth != nullptr) {
    const TexelFormat& format = *drawing.depth->description().format;
    if (format.is_depth()) attach(GL_DEPTH_ATTACHMENT, *drawing.depth);
    if (format.has_stencil()) attach(GL_STENCIL_ATTACHMENT, *drawing.depth);
  }
  if (api.glCheckNamedFramebufferStatus(framebuffer, GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw Unsupported("the device cannot draw to that combination of frames");
  }
  return size;
}

// Each attribute starts with the binding of its own number.
void AddInput(const Context& context, const VertexInput& input, GLuint array) {
  using Packing = VertexInput::Packing;
  const Api& api = context.api;
  RequireAtMost(input.stride, context.Integer(GL_MAX_VERTEX_ATTRIB_STRIDE),
                "bytes between vertices");
  auto lanes = static_cast<GLint>(input.packing == Packing::kBgra ? GL_BGRA : input.lanes);
  GLenum type = TypeOf(input.scalar);
  if (input.packing == Packing::k1010102) {
    lanes = 4;
    type = type == GL_INT ? GL_INT_2_10_10_10_REV : GL_UNSIGNED_INT_2_10_10_10_REV;
  }
  const bool is_normalized = input.normalized || input.packing != Packing::kNone;
  if (is_normalized || type == GL_FLOAT || type == GL_HALF_FLOAT) {
    api.glVertexArrayAttribFormat(array, input.location, lanes, type,
                                  is_normalized ? GL_TRUE : GL_FALSE, 0);
  } else {
    api.glVertexArrayAttribIFormat(array, input.location, lanes, type, 0);
  }
  api.glVertexArrayVertexBuffer(array, input.location, NameOf(input.values),
                                static_cast<GLintptr>(input.values.offset),
                                static_cast<GLsizei>(input.stride));
  api.glVertexArrayBindingDivisor(array, input.location, input.per_instance ? 1 : 0);
  api.glEnableVertexArrayAttrib(array, input.location);
}

void Issue(const Api& api, const Drawing& drawing) {
  // In the order of Topology.
  constexpr auto kModes =
      std::to_array<GLenum>({GL_TRIANGLES, GL_POINTS, GL_LINES, GL_LINE_STRIP, GL_TRIANGLE_STRIP});
  const GLenum mode = kModes.at(static_cast<size_t>(drawing.state.topology));
  const auto vertices = static_cast<GLsizei>(drawing.vertex_count);
  const auto instances = static_cast<GLsizei>(drawing.instance_count);
  if (!drawing.indices) {
    api.glDrawArraysInstancedBaseInstance(mode, static_cast<GLint>(drawing.first_vertex), vertices,
                                          instances, drawing.first_instance);
    return;
  }
  const auto& [values, scalar, base_vertex] = *drawing.indices;
  const size_t offset =
      values.offset + (size_t{drawing.first_vertex} * (scalar == ScalarType::kU16 ? 2 : 4));
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
  const auto* const first = reinterpret_cast<const void*>(offset);
  api.glDrawElementsInstancedBaseVertexBaseInstance(mode, vertices, TypeOf(scalar), first,
                                                    instances, base_vertex, drawing.first_instance);
}

// A program in ES needs a fragment stage, even for a draw that has none.
Pipeline Link(Context& context, const Drawing& drawing) {
  const Shader& vertex = ShaderOf(drawing.vertex);
  if (drawing.fragment.program != nullptr) {
    return {context, std::array{&vertex, &ShaderOf(drawing.fragment)}};
  }
  const Shader idle(context, VersionLine(vertex.glsl().version) + "void main() {}\n",
                    {.entry_points = {{.stage = Stage::kFragment}}});
  return {context, std::array{&vertex, &idle}};
}

}  // namespace

void Draw(Context& context, const Drawing& drawing) {
  RequireAtMost(std::max({drawing.first_vertex, drawing.vertex_count, drawing.instance_count}),
                INT32_MAX, "vertices or instances");
  context.Use("a draw", [&] {
    const Api& api = context.api;
    const Pipeline pipeline = Link(context, drawing);
    api.glUseProgram(pipeline.name());

    Owned framebuffer(context,
                      [](const Api& gl, GLuint name) { gl.glDeleteFramebuffers(1, &name); });
    api.glCreateFramebuffers(1, &framebuffer.name);
    SetState(context, drawing, AttachFrames(context, drawing, framebuffer.name));
    api.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name);
    for (GLenum plane = 0; plane < context.Integer(GL_MAX_CLIP_DISTANCES); ++plane) {
      SetEnabled(api, GL_CLIP_DISTANCE0 + plane,
                 plane < ShaderOf(drawing.vertex).glsl().clip_distances);
    }

    Owned array(context, [](const Api& gl, GLuint name) { gl.glDeleteVertexArrays(1, &name); });
    api.glCreateVertexArrays(1, &array.name);
    for (const VertexInput& input : drawing.inputs) AddInput(context, input, array.name);
    if (drawing.indices)
      api.glVertexArrayElementBuffer(array.name, NameOf(drawing.indices->values));
    api.glBindVertexArray(array.name);

    Bindings bindings(context);
    for (const Drawing::Shader* stage : {&drawing.vertex, &drawing.fragment}) {
      if (stage->program == nullptr) continue;
      const Shader& shader = ShaderOf(*stage);
      bindings.Bind(shader, stage->arguments, FillSlots(shader.entry_point(), *stage, drawing));
    }
    const auto draw = [&] {
      Issue(api, drawing);
      bindings.Finish();
    };
    drawing.repeat ? drawing.repeat(draw) : draw();
  });
}

}  // namespace refract::runtime::gl
