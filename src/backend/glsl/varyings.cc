// The inputs and outputs of a stage.
#include "backend/glsl/dialect.h"
#include "backend/glsl/spellings.h"
#include "base/concat.h"
#include "ir/op_table.h"

namespace refract::glsl {
namespace {

using ir::OutputRole;

constexpr std::string_view kSampleVariables = "GL_OES_sample_variables";

}  // namespace

void Dialect::DeclareVarying(GlobalId id) {
  const ir::Global& global = module()[id];
  const ir::Varying& varying = global.varying;
  if (varying.role != OutputRole::kLocation) {
    context_.globals[id] = {.text = DeclareBuiltInOutput(global), .is_declared = true};
    return;
  }

  const ir::Type pointer = types()[global.type];
  const bool is_input = pointer.space == Space::kInput;
  const std::string_view direction = is_input ? "in" : "out";
  const bool is_between_stages = is_input == (stage() == Stage::kFragment);
  std::string qualifiers;
  if (varying.blend_source) {
    RequireOnEs("GL_EXT_blend_func_extended", GlslVersion::k300Es, "dual-source blending");
    qualifiers = Concat(", index = ", *varying.blend_source);
  }
  // ES 3.00 matches a vertex stage's output with a fragment stage's input by their names alone.
  if (!is_between_stages || version_ != GlslVersion::k300Es) {
    qualifiers = Concat("layout(location = ", varying.location, qualifiers, ") ");
  }
  if (is_between_stages) {
    qualifiers += varying.invariant && !is_input ? "invariant " : "";
    qualifiers += InterpolationOf(varying);
  }
  const std::string_view name = context_.scope.ClaimOwn(
      is_between_stages ? Concat("varying", varying.location)
                        : Concat(direction, '_', module().names[global.name]));
  Append(context_.variables, qualifiers, direction, ' ', NameOf(pointer.element), ' ', name, ";\n");
  context_.globals[id] = {.text = name, .is_declared = true};
}

std::string Dialect::InterpolationOf(const ir::Varying& varying) {
  if (varying.interpolation == ir::Interpolation::kFlat) return "flat ";
  std::string qualifiers;
  if (varying.interpolation == ir::Interpolation::kLinear) {
    RequireOnEs("GL_NV_shader_noperspective_interpolation", GlslVersion::k300Es,
                "linear interpolation");
    qualifiers = "noperspective ";
  }
  if (varying.sampling == ir::Sampling::kSample) {
    RequireOnEs("GL_OES_shader_multisample_interpolation", GlslVersion::k300Es,
                "interpolation at each sample");
    qualifiers += "sample ";
  }
  return varying.sampling == ir::Sampling::kCentroid ? qualifiers + "centroid " : qualifiers;
}

std::string_view Dialect::DeclareBuiltInOutput(const ir::Global& global) {
  const OutputRole role = global.varying.role;
  std::string& text = context_.variables;
  switch (role) {
    case OutputRole::kPosition:
      if (global.varying.invariant) text += "invariant gl_Position;\n";
      return "gl_Position";
    case OutputRole::kClipDistances: {
      RequireOnEs("GL_EXT_clip_cull_distance", GlslVersion::k300Es, "clip distances");
      const uint32_t count = types()[types().Pointee(global.type)].count;
      module().interface.glsl.clip_distances = count;
      Append(text, "out float gl_ClipDistance[", count, "];\n");
      return "gl_ClipDistance";
    }
    case OutputRole::kDepthLess:
    case OutputRole::kDepthGreater:
      // The promise only lets a driver test early, so it is not worth an extension on ES.
      if (!is_es()) {
        Append(text, "layout(depth_", role == OutputRole::kDepthLess ? "less" : "greater",
               ") out float gl_FragDepth;\n");
      }
      [[fallthrough]];
    case OutputRole::kDepth:
      return "gl_FragDepth";
    case OutputRole::kSampleMask:
      RequireOnEs(kSampleVariables, GlslVersion::k310Es, "sample masks");
      return "gl_SampleMask[0]";
    case OutputRole::kPointSize:
      return "gl_PointSize";
    case OutputRole::kLocation:
      break;
  }
  InternalError("a location is no built-in");
}

void Dialect::PrintBuiltInInput(InstId inst) {
  const Op op = function().op(inst);
  if (op == Op::kSampleIndex || op == Op::kSampleMask) {
    RequireOnEs(kSampleVariables, GlslVersion::k310Es, "sample indices and masks");
  }
  if (op == Op::kPrimitiveIndex) {
    RequireOnEs("GL_EXT_geometry_shader", GlslVersion::k310Es, "the primitive index");
  }
  const std::string_view name = kSpellings[op].floats;
  if (name.empty()) {
    Refuse(function().span_of(inst),
           Concat("GLSL output has no built-in input '", ir::Info(op).name, "'"));
  }
  Put(name);
}

}  // namespace refract::glsl
