// Types, declarations, and the constants and constructors whose form depends on a type.
#include <array>
#include <cmath>
#include <utility>

#include "backend/common/code_size.h"
#include "backend/glsl/dialect.h"
#include "backend/text/size_macros.h"
#include "base/concat.h"
#include "base/numbers.h"

namespace refract::glsl {
namespace {

using text::Precedence;

// What goes before "vec", "mat", "sampler" and "image".
std::string_view PrefixOf(const ir::Type& type) {
  if (type.of_floats()) return type.bits == 16 ? "f16" : type.bits == 64 ? "d" : "";
  return type.of_bools() ? "b" : type.of_signed() ? "i" : "u";
}

}  // namespace

std::string Dialect::TypeName(TypeId id) {
  const ir::Type type = types()[id];
  if (type.scalar_kind != ir::TypeKind::kVoid) return NumericName(id);
  if (type.kind == ir::TypeKind::kAtomic) return std::string(NameOf(type.element));
  if (type.kind == ir::TypeKind::kTexture) return TextureName(type);
  if (type.is_array() && !context_.types.IsWrapped(id)) return Declarator(id, "");
  if (type.is_pointer()) Refuse(context_.types.span(), "GLSL cannot keep a pointer in a value");
  if (!type.is_struct()) return {};

  if (type.count == 0) Refuse(context_.types.span(), "GLSL has no struct without members");
  const std::string_view name = context_.types.StructName(id);
  context_.types.DefineRecord("struct", name, DeclareMembers(id, PaddingOfValue(id)));
  return std::string(name);
}

std::string Dialect::NumericName(TypeId id) {
  const ir::Type type = types()[id];
  if (!type.is_scalar()) NameOf(type.element);  // Checks that the version has the scalar.
  if (type.is_vector()) return Concat(PrefixOf(type), "vec", type.count);
  if (type.is_matrix()) {
    const uint32_t rows = types()[type.element].count;
    return Concat(PrefixOf(type), "mat", type.count, rows == type.count ? "" : Concat('x', rows));
  }

  if (type.of_integers() && type.bits != 32) {
    const Feature narrow = type.bits == 8 ? Feature::kInt8 : Feature::kInt16;
    RefuseFeature(type.bits == 64 ? Feature::kInt64 : narrow, Concat(type.bits, "-bit integers"));
  }
  if (id == ir::kF64) RequireVersion(GlslVersion::k450, "doubles");
  if (id != ir::kF16) return {};
  RequireVersion(GlslVersion::k310Es, "16-bit floats");
  Enable(is_es() ? "GL_EXT_shader_explicit_arithmetic_types_float16"
                 : "GL_AMD_gpu_shader_half_float");
  return "float16_t";
}

std::string Dialect::TextureName(const ir::Type& type) {
  // ES has no 1D textures, so in every version we take a 2D texture with one row.
  constexpr auto kShapes = std::to_array<std::string_view>({"2D", "2D", "3D", "Cube", "Buffer"});
  constexpr GlslVersion kOldest = GlslVersion::k310Es;
  const ir::Texture texture = type.texture;
  const bool is_storage = texture.kind == ir::TextureClass::kStorage;
  if (is_storage) RequireVersion(kOldest, "storage textures");
  if (texture.multisampled) RequireVersion(kOldest, "multisampled textures");
  if (texture.multisampled && texture.arrayed) {
    RequireOnEs("GL_OES_texture_storage_multisample_2d_array", kOldest, "multisampled arrays");
  }
  if (texture.dimension == ir::Dimension::kCube && texture.arrayed) {
    RequireOnEs("GL_EXT_texture_cube_map_array", kOldest, "arrays of cube textures");
  }
  if (texture.dimension == ir::Dimension::kBuffer) {
    RequireOnEs("GL_EXT_texture_buffer", kOldest, "buffer textures");
  }
  return Concat(PrefixOf(types()[type.element]), is_storage ? "image" : "sampler",
                kShapes.at(static_cast<size_t>(texture.dimension)),
                texture.multisampled ? "MS" : "", texture.arrayed ? "Array" : "",
                texture.kind == ir::TextureClass::kDepth ? "Shadow" : "");
}

std::string Dialect::Declarator(TypeId id, std::string_view name) {
  std::string sizes;
  for (; types()[id].is_array() && !context_.types.IsWrapped(id); id = types()[id].element) {
    Append(sizes, '[', types()[id].is_runtime_array() ? "" : text::CountText(module(), types()[id]),
           ']');
  }
  return Concat(NameOf(id), name.empty() ? "" : " ", name, sizes);
}

// A value is not `const`, because in ES that needs a constant expression.
bool Dialect::Declare(std::string& out, const text::Declaration& declaration) {
  const ir::Type type = types()[declaration.type];
  if (declaration.global) {
    const Space space = types()[module()[declaration.global].type].space;
    out += space == Space::kConstant ? "const " : space == Space::kWorkgroup ? "shared " : "";
  } else if (declaration.role == text::Declaration::Role::kParameter) {
    out += type.is_pointer() ? "inout " : "";
  } else if (type.of_floats() && precise_functions_.contains(&function())) {
    RequireOnEs("GL_EXT_gpu_shader5", GlslVersion::k310Es, "precise arithmetic");
    out += "precise ";
  }
  const bool is_inout =
      type.is_pointer() && declaration.role == text::Declaration::Role::kParameter;
  out += Declarator(is_inout ? type.element : declaration.type, declaration.name);
  return true;
}

std::span<const Padding> Dialect::PaddingOfValue(TypeId structure) {
  if (!in_blocks_.Get(structure)) return {};
  return layouts_.Of(structure).padding;
}

std::string Dialect::DeclareMembers(TypeId structure, std::span<const Padding> padding) {
  const std::vector<ir::Member>& members = types().StructOf(structure).members;
  std::string body;
  uint32_t pads = 0;
  for (size_t index = 0; index <= members.size(); ++index) {
    const Padding gap = index < padding.size() ? padding[index] : Padding();
    for (uint32_t i = 0; i < (gap.is_array() ? 1 : gap.count); ++i) {
      Append(body, "  ", NameOf(gap.scalar), " rf_padding", pads++,
             gap.is_array() ? Concat('[', gap.count, ']') : "", ";\n");
    }
    if (index == members.size()) break;
    const std::string_view name = context_.types.MembersOf(structure)[index].name;
    Append(body, "  ", Declarator(members[index].type, name), ";\n");
  }
  return body;
}

bool Dialect::PrintConstant(Value constant, Precedence context) {
  const ir::Type type = TypeInfo(constant);
  if (type.is_scalar() && type.of_floats()) {
    PrintFloat(constant, context);
    return true;
  }
  if (!type.is_array() && !type.is_struct()) return false;
  LimitCodeSize(type.count, context_.types.span());  // Each element takes at least a byte.
  ValueList elements;
  for (uint32_t i = 0; i < type.count; ++i) elements.push_back(module().Element(constant, i));
  PrintAggregate(TypeOf(constant), elements);
  return true;
}

void Dialect::PrintFloat(Value constant, Precedence context) {
  const uint32_t width = TypeInfo(constant).bits;
  const double value = *module().FloatOf(constant);
  const std::string_view name = NameOf(TypeOf(constant));
  if (std::isfinite(value)) {
    const Parentheses parentheses(*this, context,
                                  std::signbit(value) ? Precedence::kUnary : Precedence::kPostfix);
    return Put(FormatFloat(value, width), width == 16 ? "hf" : width == 64 ? "lf" : "");
  }
  // GLSL has no literal for an infinity or a NaN.
  const uint64_t bits =
      width == 32 ? module().constants[constant.constant()].bits : EncodeFloat(value, 32);
  Put(name, "(uintBitsToFloat(", bits, "u))");
}

// A constructor takes every member, even those that are padding.
void Dialect::PrintAggregate(TypeId type, Values elements) {
  if (types()[type].is_array()) {
    if (!context_.types.IsWrapped(type)) return Put(type, '(', elements, ')');
    return Put(type, '(', types()[type].element, "[](", elements, "))");
  }
  const std::span<const Padding> padding = PaddingOfValue(type);
  std::string_view separator;
  Put(type, '(');
  for (size_t index = 0; index <= elements.size(); ++index) {
    const Padding gap = index < padding.size() ? padding[index] : Padding();
    for (uint32_t i = 0; i < gap.count; ++i) {
      Put(std::exchange(separator, ", "));
      if (gap.is_array() && i == 0) Put(gap.scalar, "[](");
      Put(module().Zero(gap.scalar));
    }
    if (gap.is_array()) Put(')');
    if (index < elements.size()) Put(std::exchange(separator, ", "), elements[index]);
  }
  Put(')');
}

}  // namespace refract::glsl
