#include "frontend/wgsl/check/type_rules.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "base/sort.h"
#include "frontend/wgsl/buffer_views.h"
#include "frontend/wgsl/check/predeclared.h"
#include "ir/text/words.h"

namespace refract::wgsl {
namespace {

using ir::TypeKind;

bool ScalarConverts(TypeId from, TypeId to) {
  if (from == kAbstractInt) return to && to != ir::kBool;
  if (from == kAbstractFloat) return to == from || to == ir::kF32 || to == ir::kF16;
  return from == to;
}

void AddPart(Traits& whole, const Traits& part) {
  whole.constructible &= part.constructible;
  whole.host_shareable &= part.host_shareable;
  whole.has_atomic |= part.has_atomic;
  whole.has_atomic_pair |= part.has_atomic_pair;
  whole.has_array |= part.has_array;
  whole.has_subgroup_matrix |= part.has_subgroup_matrix;
  whole.runtime_sized |= part.runtime_sized;
  whole.depth = std::max(whole.depth, part.depth + 1);
}

}  // namespace

TypeId CommonScalar(TypeId a, TypeId b) {
  if (ScalarConverts(a, b)) return b;
  return ScalarConverts(b, a) ? a : TypeId();
}

Traits TypeRules::Derive(TypeId id) const {
  const ir::Type type = types_[id];
  Traits traits = {.plain = true, .constructible = true, .host_shareable = true};
  if (IsBuffer(type)) {
    return {.is_buffer = true,
            .runtime_sized = type.is_runtime_array(),
            .override_sized = static_cast<bool>(type.override_count)};
  }
  if (type.bits == 8) return {};  // Only a subgroup matrix can hold an i8 or a u8.
  if (type.is_subgroup_matrix()) {
    traits.host_shareable = false;
    traits.has_subgroup_matrix = true;
  } else if (type.is_scalar()) {
    traits.host_shareable = id != ir::kBool && !IsAbstractScalar(id);
    traits.leaf = id;
  } else if (type.kind == TypeKind::kAtomic) {
    traits.constructible = false;
    traits.has_atomic = true;
    traits.has_atomic_pair = IsAtomicPair(type);
  } else if (type.is_struct()) {
    for (const ir::Member& member : types_.StructOf(id).members) {
      AddPart(traits, traits_[member.type.index()]);
    }
    if (const Result* result = FindResult(id)) traits.leaf = types_.ScalarOf(result->operand);
  } else if (type.is_composite() && !types_.IsBindingArray(id)) {
    AddPart(traits, traits_[type.element.index()]);
    traits.leaf = traits_[type.element.index()].leaf;
    traits.has_array |= type.is_array();
    traits.runtime_sized = type.is_runtime_array();
    traits.override_sized = static_cast<bool>(type.override_count);
    traits.constructible &= traits.size_is_constant();
    traits.host_shareable &= !traits.override_sized;
  } else {
    return {};
  }
  return traits;
}

const TypeRules::Result* TypeRules::FindResult(TypeId type) const {
  for (const Result& result : results_) {
    if (result.type == type) return &result;
  }
  return nullptr;
}

TypeId TypeRules::WithLeaf(TypeId type, TypeId scalar) {
  const ir::Type info = types_[type];
  if (info.is_array()) return types_.Array(WithLeaf(info.element, scalar), info.count);
  if (!info.is_struct()) return types_.WithScalar(type, scalar);
  const Result result = *FindResult(type);
  return ResultStruct(result.kind, types_.WithScalar(result.operand, scalar));
}

bool TypeRules::Converts(TypeId from, TypeId to) {
  if (from == to) return true;
  const TypeId from_leaf = (*this)[from].leaf;
  const TypeId to_leaf = (*this)[to].leaf;
  return IsAbstractScalar(from_leaf) && ScalarConverts(from_leaf, to_leaf) &&
         WithLeaf(from, to_leaf) == to;
}

TypeId TypeRules::Common(TypeId a, TypeId b) {
  if (Converts(a, b)) return b;
  return Converts(b, a) ? a : TypeId();
}

TypeId TypeRules::Concrete(TypeId type) {
  const TypeId leaf = (*this)[type].leaf;
  return IsAbstractScalar(leaf) ? WithLeaf(type, leaf == kAbstractInt ? ir::kI32 : ir::kF32) : type;
}

std::optional<uint32_t> TypeRules::FindMember(TypeId structure, Name name) {
  constexpr size_t kMostScanned = 64;
  const std::vector<ir::Member>& members = types_.StructOf(structure).members;
  if (members.size() <= kMostScanned) {
    const auto found = std::ranges::find(members, name, &ir::Member::name);
    if (found == members.end()) return std::nullopt;
    return found - members.begin();
  }
  auto& sorted = members_by_name_[structure];
  if (sorted.empty()) {
    for (uint32_t i = 0; i < members.size(); ++i) sorted.emplace_back(members[i].name, i);
    Sort(sorted);
  }
  const auto found = std::lower_bound(sorted.begin(), sorted.end(), std::pair(name, 0U));
  if (found == sorted.end() || found->first != name) return std::nullopt;
  return found->second;
}

TypeId TypeRules::ResultStruct(ResultKind kind, TypeId operand) {
  for (const Result& result : results_) {
    if (result.kind == kind && result.operand == operand) return result.type;
  }
  const TypeId scalar = types_.ScalarOf(operand);
  std::string suffix = IsAbstractScalar(scalar) ? "abstract" : Spell(scalar);
  if (scalar != operand) suffix = Concat("vec", types_[operand].count, '_', suffix);

  const auto make = [&](std::string_view builtin, std::string_view first, std::string_view second,
                        TypeId second_type) {
    Names& names = module_.names;
    const Name name = names.InternOwn(Concat(builtin, "_result_", suffix));
    const TypeId type = types_.NaturalStruct(
        name, {{names.Intern(first), operand}, {names.Intern(second), second_type}});
    results_.push_back({kind, operand, type});
    return type;
  };
  if (kind == ResultKind::kModf) return make("modf", "fract", "whole", operand);
  if (kind == ResultKind::kFrexp) {
    const TypeId exponent = IsAbstractScalar(scalar) ? kAbstractInt : ir::kI32;
    return make("frexp", "fract", "exp", types_.WithScalar(operand, exponent));
  }
  return make("atomic_compare_exchange", "old_value", "exchanged", ir::kBool);
}

std::string TypeRules::SpellArray(const ir::Type& array) const {
  const std::string_view start = types_[array.element].is_handle() ? "binding_array<" : "array<";
  if (array.is_runtime_array())
    return IsBuffer(array) ? "buffer" : Concat(start, Spell(array.element), '>');
  std::string text = IsBuffer(array) ? "buffer<" : Concat(start, Spell(array.element), ", ");
  if (array.override_count) {
    const ir::Constant count = module_.constants[array.override_count.constant()];
    Append(text, count.kind == ir::ConstantKind::kOverride
                     ? module_.names[module_.overrides[count.bits].name]
                     : "(override expression)");
  } else {
    Append(text, array.count);
  }
  return text + '>';
}

std::string TypeRules::Spell(TypeId type) const {
  if (IsAbstractScalar(type)) return type == kAbstractInt ? "abstract-int" : "abstract-float";
  const ir::Type info = types_[type];
  switch (info.kind) {
    case TypeKind::kVoid:
      return "void";
    case TypeKind::kBool:
      return "bool";
    case TypeKind::kSigned:
      return Concat('i', +info.bits);
    case TypeKind::kUnsigned:
      return Concat('u', +info.bits);
    case TypeKind::kFloat:
      return Concat('f', +info.bits);
    case TypeKind::kVector:
      return Concat("vec", info.count, '<', Spell(info.element), '>');
    case TypeKind::kMatrix:
      return Concat("mat", info.count, 'x', types_[info.element].count, '<',
                    Spell(types_.ScalarOf(type)), '>');
    case TypeKind::kArray:
      return SpellArray(info);
    case TypeKind::kStruct:
      return std::string(module_.names[types_.StructOf(type).name]);
    case TypeKind::kAtomic:
      if (info.is_float_atomic()) return "atomic<f32>";
      return Concat("atomic<", IsAtomicPair(info) ? "vec2<u32>" : Spell(info.element), '>');
    case TypeKind::kSubgroupMatrix:
      return Concat(ir::words::Word(ir::words::kSubgroupMatrices, info.use), '<',
                    Spell(info.element), ", ", info.count, ", ", info.rows(), '>');
    case TypeKind::kPointer:
      return Concat("ptr<", ir::SpaceName(info.space), ", ", Spell(info.element),
                    info.space == ir::Space::kStorage ? Concat(", ", AccessName(info.access)) : "",
                    '>');
    case TypeKind::kSampler:
      return "sampler";
    case TypeKind::kComparisonSampler:
      return "sampler_comparison";
    case TypeKind::kTexture:
      break;
  }
  const std::string_view name = TextureName(info.texture);
  switch (info.texture.kind) {
    case ir::TextureClass::kSampled:
      return Concat(name, '<', Spell(info.element), '>');
    case ir::TextureClass::kStorage:
      return Concat(name, '<', ir::TexelFormats()[info.texture.format].name, ", ",
                    AccessName(info.texture.access), '>');
    default:
      return std::string(name);
  }
}

std::string TypeRules::Quote(TypeId type) const { return Concat('\'', Spell(type), '\''); }

}  // namespace refract::wgsl
