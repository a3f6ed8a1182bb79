#include <algorithm>
#include <array>

#include "backend/hlsl/dialect.h"
#include "backend/hlsl/dxc_options.h"
#include "backend/hlsl/registers.h"
#include "backend/text/size_macros.h"
#include "ir/op_table.h"
#include "ir/type_parts.h"

namespace refract::hlsl {
namespace {

using Role = text::Declaration::Role;

bool OrdersAcrossWorkgroups(const ir::Function& function) {
  for (const InstId inst : function.AllInsts()) {
    if (Has(function[inst].flags, Flags::kDeviceScope | Flags::kVolatile)) return true;
  }
  return false;
}

}  // namespace

Dialect::Dialect(text::Context& context, const Options& options)
    : Printer(context), options_(options), layout_(context.module.types) {
  for (const GlobalId id : module().globals) {
    const ir::Type pointer = types()[module()[id].type];
    has_workgroup_memory_ |= pointer.space == Space::kWorkgroup;
    if (pointer.space == Space::kUniform)
      AddWithParts(types(), pointer.element, in_constant_buffer_);
  }
  is_coherent_ = std::ranges::any_of(
      module().functions, [&](FunctionId id) { return OrdersAcrossWorkgroups(module()[id]); });
}

void Dialect::RequireModel(uint32_t model, std::string_view what) {
  if (options_.shader_model != 0 && options_.shader_model < model) {
    Refuse(DiagnosticCode::kTargetVersion, context_.types.span(), what, " needs shader model ",
           model / 10, '.', model % 10);
  }
  uint32_t& needed = module().interface.hlsl.shader_model;
  needed = std::max(needed, model);
}

std::string Dialect::TypeName(TypeId id) {
  const ir::Type type = types()[id];
  switch (type.kind) {
    case ir::TypeKind::kVoid:
    case ir::TypeKind::kArray:
      return {};
    case ir::TypeKind::kVector:
      return Concat(NameOf(type.element), type.count);
    case ir::TypeKind::kMatrix:
      // Our columns are HLSL's rows, so that m[i] means the same. Products are therefore reversed.
      return Concat(NameOf(types().ScalarOf(id)), type.count, 'x', types()[type.element].count);
    case ir::TypeKind::kStruct:
      return DefineStruct(id);
    case ir::TypeKind::kAtomic:
      return std::string(NameOf(type.element));
    case ir::TypeKind::kPointer:
      return Concat("inout ", NameOf(type.element));
    case ir::TypeKind::kTexture:
      return TextureName(type);
    case ir::TypeKind::kSampler:
      return "SamplerState";
    case ir::TypeKind::kComparisonSampler:
      return "SamplerComparisonState";
    default:
      return ScalarName(id);
  }
}

std::string Dialect::ScalarName(TypeId scalar) {
  const ir::Type type = types()[scalar];
  if (type.bits == 8) Refuse(context_.types.span(), "HLSL has no 8-bit integers");
  if (type.bits == 16) {
    RequireModel(62, "a 16-bit type");
    module().interface.hlsl.has_16bit_types = true;
  }
  if (type.bits != 16 && (type.bits != 64 || type.of_floats())) return {};
  // `half` would silently mean float if the host forgot to enable 16-bit types.
  return Concat(type.of_floats() ? "float" : type.of_signed() ? "int" : "uint", type.bits, "_t");
}

std::string Dialect::TextureName(const ir::Type& type) {
  constexpr auto kShapes = std::to_array<std::string_view>(
      {"Texture1D", "Texture2D", "Texture3D", "TextureCube", "Buffer"});
  const ir::Texture texture = type.texture;
  const std::string_view format = ir::TexelFormats()[texture.format].name;
  const bool is_normalized = IsWritable(texture) && format.ends_with("norm");
  return Concat(IsWritable(texture) ? "RW" : "", kShapes[static_cast<size_t>(texture.dimension)],
                texture.multisampled ? "MS" : "", texture.arrayed ? "Array<" : "<",
                !is_normalized              ? ""
                : format.ends_with("unorm") ? "unorm "
                                            : "snorm ",
                NameOf(type.element), texture.kind == ir::TextureClass::kDepth ? ">" : "4>");
}

// Returns the number of words that a struct has before this member, and 0 for an array.
uint32_t Dialect::PaddingBefore(TypeId aggregate, uint32_t index) {
  if (!types()[aggregate].is_struct() || !in_constant_buffer_.Get(aggregate)) return 0;
  return layout_.PaddingBefore(aggregate, index);
}

std::string Dialect::DefineStruct(TypeId id) {
  std::string body;
  uint32_t padding_count = 0;
  for (uint32_t index = 0; index < types()[id].count; ++index) {
    for (uint32_t words = PaddingBefore(id, index); words != 0; --words) {
      Append(body, "  uint rf_padding", padding_count++, ";\n");
    }
    Append(body, "  ",
           Declarator(types().ElementOf(id, index), context_.types.MembersOf(id)[index].name,
                      in_constant_buffer_.Get(id)),
           ";\n");
  }
  const std::string_view name = context_.types.StructName(id);
  context_.types.DefineRecord("struct", name, body);
  return std::string(name);
}

// Returns text such as "float weights[4]".
std::string Dialect::Declarator(TypeId type, std::string_view name, bool in_buffer) {
  std::string counts;
  for (; types()[type].is_array(); type = types()[type].element) {
    Append(counts, '[', text::CountText(module(), types()[type]), ']');
  }
  return Concat(in_buffer && types()[type].is_matrix() ? "row_major " : "", NameOf(type), ' ', name,
                counts);
}

bool Dialect::Declare(std::string& out, const text::Declaration& declaration) {
  TypeId type = declaration.type;
  if (declaration.global && module()[declaration.global].binding) {
    out += DeclareResource(declaration.global, declaration.name);
    return true;
  }
  if (declaration.global) {
    const Space space = types()[module()[declaration.global].type].space;
    out += space == Space::kWorkgroup  ? "groupshared "
           : space == Space::kConstant ? "static const "
                                       : "static ";
  } else if (types()[type].is_pointer()) {
    out += "inout ";
    type = types().Pointee(type);
  } else if (declaration.role == Role::kValue) {
    out += "const ";
  }
  out += Declarator(type, declaration.name);
  return true;
}

std::string Dialect::DeclareResource(GlobalId id, std::string_view name) {
  const ir::Global& global = module()[id];
  const ir::Type pointer = types()[global.type];
  const Slot slot = {RegisterKindOf(module(), id), global.binding->group, global.binding->binding};
  if (slot.kind == Slot::Kind::kConstantBuffer) {
    return Concat("cbuffer rf_cbuffer_", name, " : ", RegisterText(slot), " {\n  ",
                  Declarator(pointer.element, name, /*in_buffer=*/true), ";\n}");
  }
  const bool is_writable = slot.kind == Slot::Kind::kUnorderedAccess;
  const std::string_view buffer = is_writable ? "RWByteAddressBuffer" : "ByteAddressBuffer";
  return Concat(is_writable && (is_coherent_ || global.coherent) ? "globallycoherent " : "",
                pointer.space == Space::kStorage ? buffer : NameOf(pointer.element), ' ', name,
                " : ", RegisterText(slot));
}

}  // namespace refract::hlsl
