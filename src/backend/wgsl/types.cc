#include <algorithm>
#include <bit>

#include "backend/wgsl/dialect.h"
#include "base/numbers.h"
#include "frontend/wgsl/check/predeclared.h"
#include "ir/text/words.h"
#include "ir/type_parts.h"

namespace refract::wgsl_writer {
namespace {

using ir::TypeKind;

[[noreturn]] void RefuseType(Feature feature, Span span, const ir::Type& type) {
  throw Refusal(
      DiagnosticCode::kMissingFeature, span,
      Concat("WGSL has no ", +type.bits, type.of_floats() ? "-bit floats" : "-bit integers"),
      std::string(FeatureName(feature)));
}

// wgpu forgets the @align of a struct's members when that struct is itself a member. So we state
// every alignment that is greater than this one, which the type's scalars and vectors give it.
uint32_t PlainAlignment(const ir::Types& types, TypeId id) {
  return std::bit_floor(ir::TypePredicate<uint32_t>(types, [&](TypeId part) {
    return types[part].is_struct() || types[part].is_array() ? 1 : types[part].alignment;
  })(id));
}

// Returns the attributes that give each member its offset, and the struct its size and alignment.
std::vector<std::string> LayoutAttributes(const ir::Types& types, TypeId id) {
  const std::vector<ir::Member>& members = types.StructOf(id).members;
  std::vector<uint32_t> alignments;
  std::vector<std::string> attributes(members.size());
  const uint32_t most = types[id].alignment;
  uint32_t end = members.front().offset;
  for (size_t index = 0; index < members.size(); ++index) {
    const auto [name, type, offset] = members[index];
    const uint32_t natural = types[type].alignment;
    REFRACT_CHECK(offset >= end && offset % natural == 0 && natural <= most);
    uint32_t alignment = natural;
    while (alignment < most && RoundUp(end, alignment) < offset) alignment *= 2;
    if (RoundUp(end, alignment) != offset) {
      alignment = natural;
      attributes[index - 1] = Concat("@size(", offset - members[index - 1].offset, ") ");
    }
    alignments.push_back(alignment);
    end = offset + types[type].size;
  }
  if (types[id].size > RoundUp(end, most) && !types[members.back().type].is_runtime_array()) {
    attributes.back() = Concat("@size(", types[id].size - members.back().offset, ") ");
  }
  if (std::ranges::max(alignments) < most) alignments.front() = most;
  for (size_t index = 0; index < members.size(); ++index) {
    if (alignments[index] == PlainAlignment(types, members[index].type)) continue;
    attributes[index].insert(0, Concat("@align(", alignments[index], ") "));
  }
  return attributes;
}

}  // namespace

std::string Dialect::TypeName(TypeId id) {
  const ir::Type type = types()[id];
  switch (type.kind) {
    case TypeKind::kVector: {
      const std::string_view lane = NameOf(type.element);
      if (type.of_bools()) return Concat("vec", type.count, "<bool>");
      return Concat("vec", type.count, type.bits == 16 ? 'h' : lane[0]);
    }
    case TypeKind::kMatrix:
      return Concat("mat", type.count, 'x', NameOf(type.element).substr(std::size("vec") - 1));
    case TypeKind::kArray:
      return ArrayName(type);
    case TypeKind::kStruct:
      return DefineStruct(id);
    case TypeKind::kAtomic:
      if (type.element != ir::kU64) return Concat("atomic<", NameOf(type.element), '>');
      extensions_.insert("atomic_vec2u_min_max");
      context_.types.Require(Feature::kInt64Atomics, "'atomic<vec2u>'");
      return "atomic<vec2u>";
    case TypeKind::kSubgroupMatrix:
      // Dawn is the only implementation so far, and it knows these two only by its own names.
      extensions_.insert("chromium_experimental_subgroup_matrix");
      silenced_rules_.insert("chromium.subgroup_matrix_uniformity");
      return Concat(ir::words::Word(ir::words::kSubgroupMatrices, type.use), '<', ComponentName(id),
                    ", ", type.count, ", ", type.rows(), '>');
    case TypeKind::kPointer:
      return Concat("ptr<", ir::SpaceName(type.space), ", ", NameOf(type.element), '>');
    case TypeKind::kTexture:
      return TextureName(type);
    case TypeKind::kSampler:
      return "sampler";
    case TypeKind::kComparisonSampler:
      return "sampler_comparison";
    default:
      return ScalarName(id);
  }
}

std::string Dialect::ScalarName(TypeId id) {
  const ir::Type type = types()[id];
  if (id == ir::kBool) return "bool";
  if (id == ir::kF16) extensions_.insert("f16");
  if (id == ir::kF16 || type.bits == 32) {
    return Concat(type.of_floats() ? 'f' : type.of_signed() ? 'i' : 'u', +type.bits);
  }
  const Feature integers = type.bits == 8    ? Feature::kInt8
                           : type.bits == 16 ? Feature::kInt16
                                             : Feature::kInt64;
  RefuseType(type.of_floats() ? Feature::kFp64 : integers, context_.types.span(), type);
}

std::string_view Dialect::ComponentName(TypeId matrix) {
  const TypeId component = types()[matrix].element;
  return component == ir::kI8 ? "i8" : component == ir::kU8 ? "u8" : NameOf(component);
}

std::string Dialect::ArrayName(const ir::Type& array) {
  const std::string_view element = NameOf(array.element);
  if (array.override_count)
    return Text("array<", element, ", ", text::Unary(array.override_count), '>');
  return array.count == 0 ? Concat("array<", element, '>')
                          : Concat("array<", element, ", ", array.count, '>');
}

std::string Dialect::TextureName(const ir::Type& type) {
  using enum ir::TextureClass;
  ir::Texture texture = type.texture;
  const auto refuse = [&](std::string_view what) {
    Refuse(context_.types.span(), Concat("WGSL has no ", what));
  };
  if (texture.dimension == ir::Dimension::kBuffer) refuse("texel buffers");
  if (texture.arrayed && texture.dimension == ir::Dimension::k1D) refuse("arrays of 1D textures");
  if (texture.arrayed && texture.multisampled) refuse("arrays of multisampled textures");
  if (texture.kind == kStorage && texture.format == ir::kUnknownFormat) {
    refuse("storage textures without a format");
  }

  if (texture.kind == kAttachment || (texture.kind == kExternal && splits_video_))
    texture.kind = kSampled;
  const std::string_view name = wgsl::TextureName(texture);
  if (texture.kind == kSampled) return Concat(name, '<', NameOf(type.element), '>');
  if (texture.kind != kStorage) return std::string(name);
  return Concat(name, '<', ir::TexelFormats()[texture.format].name, ", ",
                wgsl::AccessName(texture.access), '>');
}

// A WGSL struct needs a member, and the first one is at offset 0.
bool Dialect::StartsWithPadding(TypeId id) const {
  if (!types()[id].is_struct()) return false;
  const std::vector<ir::Member>& members = types().StructOf(id).members;
  return members.empty() || (is_shared_with_host_.Get(id) && members.front().offset != 0);
}

std::string Dialect::DefineStruct(TypeId id) {
  const std::vector<ir::Member>& members = types().StructOf(id).members;
  std::string body;
  if (StartsWithPadding(id)) {
    const uint32_t size = members.empty() ? 4 : members.front().offset;
    // The padding must not make the struct's alignment greater.
    const TypeId type =
        members.empty() || (size >= 4 && types()[id].alignment >= 4) ? ir::kU32 : ir::kF16;
    Append(body, "  @size(", size, ") rf_padding: ", NameOf(type), ",\n");
  }
  const std::vector<std::string> stage = signatures_.members.Get(id);
  const std::vector<std::string> layout =
      is_shared_with_host_.Get(id) ? LayoutAttributes(types(), id) : std::vector<std::string>();
  for (size_t index = 0; index < members.size(); ++index) {
    const std::string_view type = NameOf(members[index].type);
    Append(body, "  ", stage.empty() ? "" : stage[index], layout.empty() ? "" : layout[index],
           context_.types.MembersOf(id)[index].name, ": ", type, ",\n");
  }
  const std::string_view name = context_.types.StructName(id);
  Append(context_.definitions, "struct ", name, " {\n", body, "}\n\n");
  return std::string(name);
}

}  // namespace refract::wgsl_writer
