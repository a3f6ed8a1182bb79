#include "backend/glsl/passes/choose_version.h"

#include <cstdint>
#include <string>

#include "backend/glsl/image_formats.h"
#include "base/concat.h"
#include "base/diagnostics.h"
#include "ir/type_parts.h"

namespace refract::glsl {
namespace {

constexpr uint32_t kDesktop = 450;

// Something that a shader has and ES 3.10 lacks. `what` is empty if there is none.
struct Lack {
  Span span;
  std::string what;
};

Lack FindLackOfEs(const ir::Module& module) {
  ir::TypePredicate<> has_doubles(module.types, [](TypeId part) { return part == ir::kF64; });
  for (const GlobalId id : module.globals) {
    const ir::Global& global = module[id];
    const TypeId contents = module.types.Pointee(global.type);
    const ir::Type type = module.types[contents];
    if (has_doubles(contents)) return {global.span, "doubles"};
    if (global.varying.role == ir::OutputRole::kClipDistances)
      return {global.span, "clip distances"};
    if (type.kind != ir::TypeKind::kTexture || type.texture.kind != ir::TextureClass::kStorage)
      continue;
    if (const ImageFormat& format = ImageFormatOf(type.texture.format); !format.is_in_es)
      return {global.span, Concat("storage textures whose format is ", format.wgsl)};
  }
  for (const FunctionId id : module.functions) {
    const ir::Function& function = module[id];
    for (const InstId inst : function.AllInsts()) {
      if (has_doubles(function[inst].type)) return {function.span_of(inst), "doubles"};
    }
  }
  return {};
}

}  // namespace

void ChooseVersion(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  if (options.glsl_version != GlslVersion::kAuto) return;
  const Lack lack = FindLackOfEs(module);
  if (lack.what.empty()) return;
  module.interface.glsl.version = kDesktop;
  diagnostics.Add(Severity::kWarning, DiagnosticCode::kTargetVersion, lack.span,
                  Concat("the output is desktop GLSL 4.50, because ES 3.10 lacks ", lack.what));
}

GlslVersion VersionOf(const ir::Module& module, const Options& options) {
  if (options.glsl_version != GlslVersion::kAuto) return options.glsl_version;
  return module.interface.glsl.version == kDesktop ? GlslVersion::k450 : GlslVersion::k310Es;
}

}  // namespace refract::glsl
