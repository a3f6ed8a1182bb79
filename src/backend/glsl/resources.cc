// The declarations of blocks, samplers and images.
//
// OpenGL links a vertex and a fragment stage into one program, in which equal names must mean equal
// things. We compile each stage alone, so we make sure that the two share no name but a varying's.
#include <algorithm>
#include <array>
#include <utility>

#include "backend/glsl/dialect.h"
#include "backend/glsl/image_formats.h"
#include "base/concat.h"
#include "ir/analysis.h"
#include "ir/rewrite.h"
#include "ir/type_parts.h"

namespace refract::glsl {
namespace {

bool IsBlock(Space space) { return space == Space::kUniform || space == Space::kStorage; }

}  // namespace

void Dialect::DeclareInterface() {
  if (module().entry_points.empty()) return;
  ir::EntryPoint& entry = module().entry_points.front();
  context_.function_names[entry.function] = "main";
  entry.target_name = "main";
  context_.types.set_span(module()[entry.function].span);
  if (entry.stage == Stage::kCompute) RequireVersion(GlslVersion::k310Es, "compute shaders");
  if (entry.early_tests) RequireVersion(GlslVersion::k310Es, "early fragment tests");
  if (entry.subgroup_size) RefuseFeature(Feature::kSubgroups, "subgroups");

  ir::ForEach(module(), {Op::kBarrier, Op::kFence}, [&](Builder& builder, InstId inst) {
    shared_memory_ = shared_memory_ | builder.function()[inst].flags;
  });
  ir::ForEach(module(), {Op::kLoad, Op::kStore}, [&](Builder& builder, InstId inst) {
    const ir::Function& user = builder.function();
    if (!Has(user[inst].flags, Flags::kVolatile)) return;
    if (const GlobalId root = ir::RootOf(user, user.operand(inst, 0)).global())
      is_volatile_[root] = true;
  });
  for (const GlobalId id : module().globals) {
    const ir::Type pointer = types()[module()[id].type];
    if (!IsBlock(pointer.space)) continue;
    ir::ForEachDirectPart(types(), pointer.element,
                          [&](TypeId part) { ir::AddWithParts(types(), part, in_blocks_); });
  }

  for (const GlobalId id : module().globals) {
    const ir::Type pointer = types()[module()[id].type];
    if (module()[id].span) context_.types.set_span(module()[id].span);
    if (IsBlock(pointer.space)) DeclareBlock(id);
    if (types()[pointer.element].kind == ir::TypeKind::kTexture) DeclareTexture(id);
    if (pointer.space == Space::kInput || pointer.space == Space::kOutput) DeclareVarying(id);
  }
  std::string& text = context_.variables;
  if (!text.empty() && !text.ends_with("\n\n")) text += '\n';
}

text::Frame Dialect::BindEntryPoint(const ir::EntryPoint& /*entry_point*/) {
  return {.head = "void "};
}

// A struct's members become the block's. Any other type is the block's only member.
void Dialect::DeclareBlock(GlobalId id) {
  const ir::Global& global = module()[id];
  const ir::Type pointer = types()[global.type];
  const ir::Type contents = types()[pointer.element];
  const Layout& layout = layouts_.Of(pointer.element);
  const bool is_storage = pointer.space == Space::kStorage;
  if (is_storage) RequireVersion(GlslVersion::k310Es, "storage buffers");
  if (!layout.fits_std430) {
    Refuse(global.span, Concat("GLSL cannot give '", module().names[global.name],
                               "' its layout, which is tighter than std430"));
  }

  std::string keywords = "uniform";
  if (is_storage) {
    const bool is_written = pointer.access != ir::Access::kRead;
    const bool is_shared =
        global.coherent || (is_written && Has(shared_memory_, Flags::kStorageMemory));
    keywords = Concat(is_volatile_.Get(id) ? "volatile " : "", is_shared ? "coherent " : "",
                      is_written ? "" : "readonly ", "buffer");
  }
  const std::string_view member = contents.is_array() ? "at" : "value";
  const std::string body =
      contents.is_struct()
          ? DeclareMembers(pointer.element, std::span(layout.padding).first(contents.count))
          : Concat("  ", Declarator(pointer.element, member), ";\n");
  const std::string_view block = ClaimForStage(global);
  const std::string_view name = context_.scope.Claim(global.name, "block");
  std::string& text = context_.variables;
  Append(text, text.empty() || text.ends_with("\n\n") ? "" : "\n",
         LayoutOf(is_storage ? "std430" : "std140", global), keywords, ' ', block, " {\n", body,
         "} ", name, ";\n\n");
  context_.globals[id] = {
      .text = contents.is_struct() ? name : context_.types.Intern(Concat(name, '.', member)),
      .is_declared = true};
  ListUniform(block, is_storage ? Slot::Kind::kStorageBlock : Slot::Kind::kUniformBlock, global);
}

void Dialect::DeclareTexture(GlobalId id) {
  const ir::Global& global = module()[id];
  const TypeId type = types().Pointee(global.type);
  const ir::Texture texture = types()[type].texture;
  const std::string_view type_name = NameOf(type);
  const bool is_storage = texture.kind == ir::TextureClass::kStorage;

  std::string qualifiers = LayoutOf(is_storage ? FormatName(texture.format) : "", global);
  if (is_storage) {
    if (texture.format == ir::kUnknownFormat && texture.access != ir::Access::kWrite) {
      Refuse(global.span, "GLSL can read a storage image only if the source states its format");
    }
    if (global.aliased || global.coherent || Has(shared_memory_, Flags::kTextureMemory))
      qualifiers += "coherent ";
    if (texture.access == ir::Access::kRead) qualifiers += "readonly ";
    if (texture.access == ir::Access::kWrite) qualifiers += "writeonly ";
  }
  const std::string_view name = stage() == Stage::kVertex
                                    ? ClaimForStage(global)
                                    : context_.scope.Claim(module().names[global.name]);
  Append(context_.variables, qualifiers, "uniform ", is_es() ? "highp " : "", type_name, ' ', name,
         ";\n");
  context_.globals[id] = {.text = name, .is_declared = true};
  ListUniform(name, is_storage ? Slot::Kind::kImageUnit : Slot::Kind::kTextureUnit, global);
}

std::string_view Dialect::FormatName(ir::TexelFormatId format) {
  const ImageFormat& row = ImageFormatOf(format);
  if (format == ir::kUnknownFormat) {
    RequireVersion(GlslVersion::k450, "storage textures without a format");
  } else if (!row.is_in_es) {
    RequireOnEs("GL_NV_image_formats", GlslVersion::k310Es, "storage textures");
  }
  return row.glsl;
}

// ES 3.00 cannot state a binding, so there the host sets it by name.
std::string Dialect::LayoutOf(std::string_view qualifier, const ir::Global& global) const {
  std::string list(qualifier);
  if (version_ != GlslVersion::k300Es) {
    Append(list, list.empty() ? "" : ", ", "binding = ", global.binding.value().binding);
  }
  return list.empty() ? "" : Concat("layout(", list, ") ");
}

// CombineSamplers has listed the texture units already, without their names.
void Dialect::ListUniform(std::string_view name, Slot::Kind kind, const ir::Global& global) {
  std::vector<GlslUniform>& uniforms = module().interface.glsl.uniforms;
  const Slot slot = {.kind = kind, .index = global.binding.value().binding};
  if (kind != Slot::Kind::kTextureUnit) return uniforms.push_back({std::string(name), slot});
  const auto unit = std::ranges::find_if(uniforms, [&](const GlslUniform& uniform) {
    return uniform.slot.kind == kind && uniform.slot.index == slot.index;
  });
  REFRACT_CHECK(unit != uniforms.end());
  unit->name = name;
}

std::string_view Dialect::ClaimForStage(const ir::Global& global) {
  constexpr auto kStages = std::to_array<std::string_view>({"compute_", "vertex_", "fragment_"});
  return context_.scope.ClaimOwn(
      Concat(kStages.at(static_cast<size_t>(stage())), module().names[global.name]));
}

}  // namespace refract::glsl
