#include "backend/text/type_printer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "backend/text/context.h"
#include "base/ascii.h"
#include "base/concat.h"
#include "base/numbers.h"

namespace refract::text {
namespace {

// In the order of the scalar types' ids.
constexpr auto kScalarNames =
    std::to_array<std::string_view>({"void", "bool", "char", "uchar", "short", "ushort", "int",
                                     "uint", "long", "ulong", "half", "float", "double"});

// No type of either target needs more alignment, and no host promises more for a buffer.
constexpr uint32_t kMaxAlignment = 128;
constexpr uint32_t kPunnedArrayAlignment = 16;
// An array's name includes its element's name, and would otherwise grow with each level of nesting.
constexpr size_t kLongestElementName = 128;

uint32_t AlignmentOf(const ir::Type& type) { return std::min(type.alignment, kMaxAlignment); }

}  // namespace

TypePrinter::TypePrinter(Context& context, TypePlan plan, FeatureSet available)
    : context_(context),
      module_(context.module),
      syntax_(context.syntax),
      plan_(std::move(plan)),
      available_(available) {}

void TypePrinter::NameStructs(NameScope& scope) {
  std::vector<TypeId> structs;
  for (uint32_t index = 0; index < types().size(); ++index) {
    const TypeId id(index);
    if (!types()[id].is_struct()) continue;
    structs.push_back(id);
    structs_[id].name = scope.Claim(types().StructOf(id).name, "Unnamed");
  }
  for (const TypeId id : structs) {
    const NameScope::Block members(scope);
    StructLayout& layout = structs_[id];
    for (const ir::Member& member : types().StructOf(id).members) {
      layout.members.push_back({.name = scope.ClaimForMember(member.name, "member")});
    }
    if (plan_.exact.Get(id) && !layout.members.empty()) LayOut(id, layout);
  }
}

// Finds the padding and attributes that make C put each member at its offset in the IR.
void TypePrinter::LayOut(TypeId id, StructLayout& layout) const {
  const ir::Struct& structure = types().StructOf(id);
  const uint32_t alignment = AlignmentOf(types()[id]);
  const auto alignment_of = [&](uint32_t index) {
    const ir::Type type = types()[structure.members[index].type];
    return AlignmentOf(layout.members[index].packed ? types()[type.element] : type);
  };

  uint32_t natural_alignment = 1;
  for (uint32_t index = 0; index < layout.members.size(); ++index) {
    layout.members[index].packed = IsPackedMember(types(), plan_, id, index);
    natural_alignment = std::max(natural_alignment, alignment_of(index));
    layout.misaligned |= structure.members[index].offset % alignment_of(index) != 0;
  }
  layout.misaligned |= natural_alignment > alignment;
  if (alignment != (layout.misaligned ? 1 : natural_alignment)) layout.forced_alignment = alignment;

  uint32_t end = 0;
  for (uint32_t index = 0; index < layout.members.size(); ++index) {
    const ir::Member& member = structure.members[index];
    const bool leaves_no_gap = layout.misaligned || FollowsFilledGap(types(), plan_, id, index);
    if (member.offset > RoundUp(end, leaves_no_gap ? 1 : alignment_of(index))) {
      layout.members[index].padding_before = member.offset - end;
    }
    const bool packed = layout.members[index].packed;
    end = std::max(
        end, member.offset + (packed ? types()[member.type].size : types().Stride(member.type)));
  }
  const uint32_t size = types()[id].size;
  if (structure.is_union) {
    // Empty braces zero only a union's first member, so we add a first member that covers it all.
    if (types()[structure.members.front().type].size < size) {
      layout.members.front().padding_before = size;
    }
  } else if (size > RoundUp(end, alignment) &&
             !types()[structure.members.back().type].is_runtime_array()) {
    layout.tail_padding = size - end;
  }
}

std::string_view TypePrinter::NameOf(TypeId id) {
  std::string_view name = names_.Get(id);
  if (name.empty()) {
    name = Define(id);
    names_[id] = name;
  }
  return name;
}

void TypePrinter::Declare(std::string& out, const Declaration& declaration) {
  if (context_.dialect->Declare(out, declaration)) return;
  std::string_view qualifier = declaration.role == Declaration::Role::kValue ? "const" : "";
  const ir::Space space =
      declaration.global ? types()[module_[declaration.global].type].space : ir::Space::kPrivate;
  if (space != ir::Space::kPrivate) qualifier = context_.dialect->SpaceName(space);
  DeclareInC(out, qualifier, declaration.type, declaration.name);
  if (declaration.role == Declaration::Role::kVariable)
    AlignVariable(out, declaration.type, declaration.alignment);
}

void TypePrinter::DeclareInC(std::string& out, std::string_view qualifier, TypeId id,
                             std::string_view name) {
  TypeId element = id;
  while (IsCArray(element)) element = types()[element].element;
  // The Metal stand-in (docs/metal.md) recognizes a threadgroup variable by the first word of its
  // declaration, so the qualifier must come first.
  const bool is_shared =
      !qualifier.empty() && qualifier == context_.dialect->SpaceName(ir::Space::kWorkgroup);
  const std::string_view type = is_shared ? IdentifierFor(element) : NameOf(element);
  if (qualifier.empty()) {
    Append(out, type, ' ', name);
  } else if (types()[element].is_pointer() && !is_shared) {
    Append(out, type, ' ', qualifier, ' ', name);
  } else {
    Append(out, qualifier, ' ', type, ' ', name);
  }
  for (; id != element; id = types()[id].element) {
    Append(out, '[', std::max(types()[id].count, 1U), ']');
  }
}

void TypePrinter::AlignVariable(std::string& out, TypeId id, uint32_t stated_alignment) {
  // Programs read arrays and structs as wider types, often without aligning them. So we align each
  // one for the widest punned type that fits in it.
  const ir::Type type = types()[id];
  const bool is_aggregate = type.is_array() || type.is_struct();
  uint32_t alignment = stated_alignment;
  if (plan_.punned_alignment != 0 && is_aggregate) {
    const uint32_t widest =
        std::min({plan_.punned_alignment, std::bit_floor(type.size), kMaxAlignment});
    alignment = std::max({alignment, widest, type.is_array() ? kPunnedArrayAlignment : 1});
  }
  // A struct's definition states its alignment only if its layout can be observed, so we repeat a
  // stated alignment on the variable.
  if (alignment > type.alignment || (stated_alignment != 0 && is_aggregate)) {
    Append(out, " __attribute__((aligned(", std::max(alignment, type.alignment), ")))");
  }
}

std::string TypePrinter::Qualifiers(TypeId pointer) {
  const ir::Type type = types()[pointer];
  const std::string_view space = context_.dialect->SpaceName(type.space);
  const bool is_const = type.access == ir::Access::kRead && space != "constant";
  return Concat(is_const ? "const " : "", space, ' ');
}

std::string_view TypePrinter::UnalignedNameOf(TypeId id) {
  return Alias("rf_unaligned_", IdentifierFor(id), "may_alias, aligned(1)");
}

bool TypePrinter::IsWrapped(TypeId id) const {
  return plan_.wrapped.Get(id) || (!syntax_.has_matrices && types()[id].is_matrix());
}

bool TypePrinter::NeedsAliasingName(TypeId pointee) const {
  const ir::Type type = types()[pointee];
  const bool aliases_anyway = pointee == ir::kVoid || (type.is_scalar() && type.bits == 8) ||
                              type.is_struct() || IsWrapped(pointee);
  return plan_.punned.Get(pointee) && !aliases_anyway;
}

// Clang ignores a typedef's may_alias when it copies a whole struct, so we put the attribute on the
// struct itself.
std::string TypePrinter::KeywordFor(TypeId record) const {
  return Concat(types().IsUnion(record) ? "union" : "struct",
                plan_.punned.Get(record) ? " __attribute__((may_alias))" : "");
}

bool TypePrinter::IsNew(std::string_view name) {
  return !std::exchange(defined_[module_.names.Intern(name)], true);
}

void TypePrinter::Require(Feature feature, std::string_view what) {
  if (!available_.Has(feature)) RefuseForLackOf(feature, span_, Concat(what, " needs"));
  module_.interface.features.Add(feature);
}

void TypePrinter::DefineRecord(std::string_view keyword, std::string_view name,
                               std::string_view body, bool is_declared) {
  if (is_declared || !syntax_.needs_typedefs) {
    Append(context_.definitions, keyword, ' ', name, " {\n", body, "};\n\n");
  } else {
    Append(context_.definitions, "typedef ", keyword, " {\n", body, "} ", name, ";\n\n");
  }
}

std::string_view TypePrinter::Define(TypeId id) {
  const ir::Type type = types()[id];
  if (id == ir::kF16) Require(Feature::kFp16, "16-bit floating point");
  if (id == ir::kF64) Require(Feature::kFp64, "'double'");
  if (id == ir::kI64 || id == ir::kU64) module_.interface.features.Add(Feature::kInt64);
  if (const std::string name = context_.dialect->TypeName(id); !name.empty()) return Intern(name);
  if (id.index() < kScalarNames.size()) return kScalarNames[id.index()];
  if (type.is_struct()) return DefineStruct(id);
  if (type.is_array() || IsWrapped(id)) return DefineArray(id);
  REFRACT_CHECK(type.is_pointer());
  const TypeId pointee = IsCArray(type.element) ? types()[type.element].element : type.element;
  return Intern(Concat(Qualifiers(id), PointeeNameOf(pointee), '*'));
}

std::string_view TypePrinter::DefineStruct(TypeId id) {
  const ir::Struct& structure = types().StructOf(id);
  const StructLayout& layout = structs_[id];
  ++open_structs_;
  std::string body;
  uint32_t padding_count = 0;
  const auto pad = [&](uint32_t bytes) {
    if (bytes != 0) Append(body, "  char rf_padding", padding_count++, '[', bytes, "];\n");
  };
  for (size_t index = 0; index < layout.members.size(); ++index) {
    const MemberLayout& member = layout.members[index];
    pad(member.padding_before);
    body += "  ";
    if (member.packed) {
      Append(body, context_.dialect->PackedName(structure.members[index].type, Packed::kType), ' ',
             member.name);
    } else {
      DeclareInC(body, "", structure.members[index].type, member.name);
    }
    body += ";\n";
  }
  pad(layout.tail_padding);

  std::string keyword = KeywordFor(id);
  if (layout.misaligned) keyword += " __attribute__((packed))";
  if (layout.forced_alignment != 0) {
    Append(keyword, " __attribute__((aligned(", layout.forced_alignment, ")))");
  }
  DefineRecord(keyword, layout.name, body, layout.declared_ahead);
  names_[id] = layout.name;

  if (open_structs_ == 1) {
    while (!declared_ahead_.empty()) {
      const TypeId pointee = declared_ahead_.back();
      declared_ahead_.pop_back();
      NameOf(pointee);
    }
  }
  --open_structs_;
  return layout.name;
}

std::string_view TypePrinter::DefineArray(TypeId id) {
  const ir::Type type = types()[id];
  const bool wrapped = IsWrapped(id);
  std::string element(IdentifierFor(type.element));
  if (element.size() > kLongestElementName) element = Concat(type.element.index());
  const std::string_view name =
      Intern(Concat(wrapped ? "rf_array" : "rf_row", type.count, '_', element));
  if (!IsNew(name)) return name;
  std::string declaration;
  DeclareInC(declaration, "", type.element, Concat(wrapped ? "at" : name, '[', type.count, ']'));
  if (wrapped) {
    DefineRecord(KeywordFor(id), name, Concat("  ", declaration, ";\n"));
  } else {
    Append(context_.definitions, "typedef ", declaration, ";\n\n");
  }
  return name;
}

std::string_view TypePrinter::PointeeNameOf(TypeId id) {
  const ir::Type type = types()[id];
  std::string_view name;
  if (type.is_struct() && open_structs_ != 0 && names_.Get(id).empty()) {
    name = DeclareAhead(id);
  } else if (id == ir::kF16) {
    name = kScalarNames[id.index()];  // A pointer to half does not need fp16.
  } else {
    name = IdentifierFor(id);
  }
  return NeedsAliasingName(id) ? Alias("rf_aliasing_", name, "may_alias") : name;
}

// Prints a forward declaration, since a struct may point to itself or to a struct that contains it.
std::string_view TypePrinter::DeclareAhead(TypeId structure) {
  StructLayout& layout = structs_[structure];
  if (!std::exchange(layout.declared_ahead, true)) {
    const std::string_view keyword = types().StructOf(structure).is_union ? "union " : "struct ";
    if (!syntax_.needs_typedefs) {
      Append(context_.definitions, keyword, layout.name, ";\n\n");
    } else {
      Append(context_.definitions, "typedef ", keyword, layout.name, ' ', layout.name, ";\n\n");
    }
    declared_ahead_.push_back(structure);
  }
  return layout.name;
}

// Returns a name for the type that is one word, adding a typedef for a pointer. Such a name can
// take a qualifier or be part of another name.
std::string_view TypePrinter::IdentifierFor(TypeId id) {
  const std::string_view name = NameOf(id);
  if (!types()[id].is_pointer()) return name;
  std::string word = Concat("rf_", name.substr(0, name.size() - 1), "_pointer");
  std::ranges::replace_if(word, [](char c) { return !IsWordCharacter(c); }, '_');
  if (IsNew(word)) Append(context_.definitions, "typedef ", name, ' ', word, ";\n\n");
  return Intern(word);
}

std::string_view TypePrinter::Alias(std::string_view prefix, std::string_view type,
                                    std::string_view attributes) {
  const std::string_view name = Intern(Concat(prefix, type));
  if (IsNew(name)) {
    Append(context_.definitions, "typedef ", type, " __attribute__((", attributes, ")) ", name,
           ";\n\n");
  }
  return name;
}

}  // namespace refract::text
