#include "runtime/gl/fixed_function.h"

#include <array>
#include <utility>

namespace refract::runtime::gl {
namespace {

// Each table is in the order of its enum.
constexpr auto kComparisons = std::to_array<GLenum>(
    {GL_NEVER, GL_LESS, GL_EQUAL, GL_LEQUAL, GL_GREATER, GL_NOTEQUAL, GL_GEQUAL, GL_ALWAYS});
constexpr auto kStencilOperations = std::to_array<GLenum>(
    {GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP});
constexpr auto kFactors = std::to_array<GLenum>(
    {GL_ZERO, GL_ONE, GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA,
     GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR, GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA,
     GL_SRC_ALPHA_SATURATE, GL_CONSTANT_COLOR, GL_ONE_MINUS_CONSTANT_COLOR, GL_SRC1_COLOR,
     GL_ONE_MINUS_SRC1_COLOR, GL_SRC1_ALPHA, GL_ONE_MINUS_SRC1_ALPHA});
constexpr auto kEquations = std::to_array<GLenum>(
    {GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX});

template <size_t kCount, typename Enum>
GLenum Look(const std::array<GLenum, kCount>& table, Enum value) {
  return table.at(static_cast<size_t>(value));
}

// GLSL output flips y. So rows count from the top, as they do in WebGPU, but windings are reversed.
void SetRasterization(const Api& api, const DrawState& state, const Extent& size) {
  const Viewport viewport = state.viewport.value_or(
      Viewport{.width = static_cast<float>(size[0]), .height = static_cast<float>(size[1])});
  api.glViewportIndexedf(0, viewport.x, viewport.y, viewport.width, viewport.height);
  api.glDepthRangef(viewport.min_depth, viewport.max_depth);
  SetEnabled(api, GL_SCISSOR_TEST, state.scissor.has_value());
  if (const auto& box = state.scissor) {
    api.glScissor(static_cast<GLint>(box->x), static_cast<GLint>(box->y),
                  static_cast<GLsizei>(box->width), static_cast<GLsizei>(box->height));
  }
  api.glFrontFace(state.front_is_clockwise ? GL_CCW : GL_CW);
  SetEnabled(api, GL_CULL_FACE, state.cull != Cull::kNone);
  api.glCullFace(state.cull == Cull::kFront ? GL_FRONT : GL_BACK);
  SetEnabled(api, GL_PRIMITIVE_RESTART_FIXED_INDEX,
             state.topology == Topology::kLineStrip || state.topology == Topology::kTriangleStrip);
}

// A test passes if the draw has no frame for it.
void SetDepthAndStencil(const Api& api, const DepthState& depth, const StencilState& stencil) {
  api.glEnable(GL_DEPTH_TEST);
  api.glDepthFunc(Look(kComparisons, depth.compare));
  api.glDepthMask(depth.writes ? GL_TRUE : GL_FALSE);
  SetEnabled(api, GL_POLYGON_OFFSET_FILL, depth.bias != 0 || depth.slope_bias != 0);
  api.glPolygonOffset(depth.slope_bias, static_cast<float>(depth.bias));

  api.glEnable(GL_STENCIL_TEST);
  api.glStencilMask(stencil.write_mask);
  for (const auto& [side, face] :
       {std::pair(GL_FRONT, stencil.front), std::pair(GL_BACK, stencil.back)}) {
    api.glStencilFuncSeparate(side, Look(kComparisons, face.compare), stencil.reference,
                              stencil.read_mask);
    api.glStencilOpSeparate(side, Look(kStencilOperations, face.fail),
                            Look(kStencilOperations, face.depth_fail),
                            Look(kStencilOperations, face.pass));
  }
}

void SetColor(const Api& api, GLuint location, const ColorState& state) {
  (state.blends() ? api.glEnablei : api.glDisablei)(GL_BLEND, location);
  api.glBlendFuncSeparatei(
      location, Look(kFactors, state.color.source), Look(kFactors, state.color.destination),
      Look(kFactors, state.alpha.source), Look(kFactors, state.alpha.destination));
  api.glBlendEquationSeparatei(location, Look(kEquations, state.color.operation),
                               Look(kEquations, state.alpha.operation));
  const auto writes = [&](int channel) -> GLboolean { return (state.write_mask >> channel) & 1; };
  api.glColorMaski(location, writes(0), writes(1), writes(2), writes(3));
}

}  // namespace

void SetEnabled(const Api& api, GLenum capability, bool is_enabled) {
  (is_enabled ? api.glEnable : api.glDisable)(capability);
}

void SetState(const Context& context, const Drawing& drawing, const Extent& size) {
  const Api& api = context.api;
  const DrawState& state = drawing.state;
  SetRasterization(api, state, size);
  SetDepthAndStencil(api, state.depth, state.stencil);
  for (GLuint location = 0; location < context.Integer(GL_MAX_DRAW_BUFFERS); ++location) {
    SetColor(api, location, state.ColorAt(location));
  }
  const auto [red, green, blue, alpha] = state.blend_constant;
  api.glBlendColor(red, green, blue, alpha);
}

}  // namespace refract::runtime::gl
