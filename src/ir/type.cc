#include "ir/type.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/numbers.h"
#include "ir/text/words.h"

namespace refract::ir {
namespace {

Type ScalarType(TypeKind kind, uint8_t bits) {
  const uint32_t size = kind == TypeKind::kBool ? 4 : bits / 8;
  return {.kind = kind, .scalar_kind = kind, .bits = bits, .size = size, .alignment = size};
}

// Compares only the fields that identify a type. The others are computed from these.
bool SameIdentity(const Type& a, const Type& b) {
  return a.kind == b.kind && a.element == b.element && a.count == b.count &&
         a.override_count == b.override_count && a.space == b.space && a.access == b.access &&
         a.texture == b.texture &&
         (!a.is_subgroup_matrix() || (a.use == b.use && a.size == b.size));
}

uint64_t HashIdentity(const Type& type, uint64_t seed) {
  uint64_t hash = InternTable::Combine(seed, type.element.index());
  hash = InternTable::Combine(hash, (uint64_t{type.count} << 32) | type.override_count.bits());
  return InternTable::Combine(
      hash, (static_cast<uint64_t>(type.kind) << 8) | static_cast<uint64_t>(type.space));
}

}  // namespace

Types::Types() {
  types_.Reserve(64);
  types_.Add({});
  types_.Add(ScalarType(TypeKind::kBool, 1));
  for (const uint8_t bits : {8, 16, 32, 64}) {
    types_.Add(ScalarType(TypeKind::kSigned, bits));
    types_.Add(ScalarType(TypeKind::kUnsigned, bits));
  }
  for (const uint8_t bits : {16, 32, 64}) types_.Add(ScalarType(TypeKind::kFloat, bits));
  types_.Add(ScalarType(TypeKind::kSigned, 64));
}

TypeId Types::Scalar(TypeKind kind, uint32_t bits) {
  const auto log2_bytes = static_cast<uint32_t>(std::countr_zero(bits / 8));
  switch (kind) {
    case TypeKind::kBool:
      return kBool;
    case TypeKind::kSigned:
      return TypeId(kI8.index() + (2 * log2_bytes));
    case TypeKind::kUnsigned:
      return TypeId(kU8.index() + (2 * log2_bytes));
    case TypeKind::kFloat:
      return TypeId(kF16.index() + log2_bytes - 1);
    default:
      return kVoid;
  }
}

TypeId Types::Vector(TypeId scalar, uint32_t lanes) {
  if (lanes == 1) return scalar;
  if (scalar.index() >= vectors_.size() || lanes >= vectors_[0].size()) {
    return InternVector(scalar, lanes);
  }
  TypeId& known = vectors_[scalar.index()][lanes];
  if (!known) known = InternVector(scalar, lanes);
  return known;
}

TypeId Types::InternVector(TypeId scalar, uint32_t lanes) {
  Type type = types_[scalar];
  REFRACT_DCHECK(type.is_scalar());
  type.kind = TypeKind::kVector;
  type.element = scalar;
  type.count = lanes;
  type.size *= lanes;
  type.alignment *= std::bit_ceil(lanes);
  return Intern(type);
}

TypeId Types::Matrix(TypeId scalar, uint32_t columns, uint32_t rows) {
  const TypeId column = Vector(scalar, rows);
  Type type = types_[column];
  type.kind = TypeKind::kMatrix;
  type.element = column;
  type.count = columns;
  type.size = columns * type.alignment;
  return Intern(type);
}

TypeId Types::Array(TypeId element, uint32_t count) {
  return Intern({.kind = TypeKind::kArray,
                 .element = element,
                 .count = count,
                 .size = std::max(count, 1U) * Stride(element),
                 .alignment = types_[element].alignment});
}

TypeId Types::OverrideSizedArray(TypeId element, Value count) {
  Type type = types_[Array(element, 1)];
  type.override_count = count;
  return Intern(type);
}

TypeId Types::Atomic(TypeId integer) {
  const uint32_t size = types_[integer].size;
  return Intern({.kind = TypeKind::kAtomic, .element = integer, .size = size, .alignment = size});
}

TypeId Types::FloatAtomic() {
  Type type = types_[Atomic(kU32)];
  type.count = 1;  // An atomic has no other use for its count.
  return Intern(type);
}

TypeId Types::SubgroupMatrix(MatrixUse use, TypeId component, uint32_t columns, uint32_t rows) {
  const uint32_t size = types_[component].size;
  return Intern({.kind = TypeKind::kSubgroupMatrix,
                 .use = use,
                 .element = component,
                 .count = columns,
                 .size = columns * rows * size,
                 .alignment = size});
}

TypeId Types::Pointer(Space space, TypeId pointee, Access access) {
  const TypeId latest = latest_pointers_.Get(pointee);
  if (latest && types_[latest].space == space && types_[latest].access == access) return latest;
  const TypeId pointer = Intern({.kind = TypeKind::kPointer,
                                 .space = space,
                                 .access = access,
                                 .element = pointee,
                                 .size = 8,
                                 .alignment = 8});
  if (pointee) latest_pointers_[pointee] = pointer;
  return pointer;
}

TypeId Types::TextureOf(TypeId component, Texture texture) {
  return Intern({.kind = TypeKind::kTexture, .texture = texture, .element = component});
}

TypeId Types::Sampler(bool comparison) {
  return Intern({.kind = comparison ? TypeKind::kComparisonSampler : TypeKind::kSampler});
}

TypeId Types::DeclareStruct(Name name, Span span) {
  const uint32_t index = structs_.Add({.name = name, .span = span});
  return types_.Add({.kind = TypeKind::kStruct, .struct_index = index});
}

void Types::DefineStruct(TypeId id, std::vector<Member> members, uint32_t size, uint32_t alignment,
                         bool is_union) {
  Type& type = types_[id];
  type.count = static_cast<uint32_t>(members.size());
  type.size = size;
  type.alignment = alignment;
  structs_[type.struct_index].members = std::move(members);
  structs_[type.struct_index].is_union = is_union;
}

TypeId Types::NaturalStruct(Name name, std::vector<Member> members) {
  uint32_t end = 0;
  uint32_t alignment = 1;
  for (Member& member : members) {
    const Type type = types_[member.type];
    member.offset = RoundUp(end, type.alignment);
    end = member.offset + type.size;
    alignment = std::max(alignment, type.alignment);
  }
  const TypeId id = DeclareStruct(name);
  DefineStruct(id, std::move(members), RoundUp(end, alignment), alignment);
  return id;
}

void Types::ForgetNames() {
  for (uint32_t index = 0; index < structs_.size(); ++index) {
    structs_[index].name = {};
    for (Member& member : structs_[index].members) member.name = {};
  }
}

TypeId Types::ScalarOf(TypeId id) const {
  if (types_[id].is_matrix()) id = types_[id].element;
  if (types_[id].is_vector()) return types_[id].element;
  return types_[id].is_scalar() ? id : kVoid;
}

TypeId Types::WithScalar(TypeId id, TypeId scalar) {
  const Type type = types_[id];
  return type.is_matrix() ? Matrix(scalar, type.count, types_[type.element].count)
                          : Vector(scalar, type.lanes());
}

TypeId Types::UnsignedLike(TypeId id) {
  return WithScalar(id, Scalar(TypeKind::kUnsigned, types_[id].bits));
}

TypeId Types::WithPointee(TypeId pointer, TypeId pointee) {
  return Pointer(types_[pointer].space, pointee, types_[pointer].access);
}

TypeId Types::ElementOf(TypeId composite, uint32_t index) const {
  if (!types_[composite].is_struct()) return types_[composite].element;
  REFRACT_CHECK(index < types_[composite].count);
  return StructOf(composite).members[index].type;
}

uint32_t Types::OffsetOf(TypeId composite, uint32_t index) const {
  if (!types_[composite].is_struct()) return index * Stride(types_[composite].element);
  REFRACT_CHECK(index < types_[composite].count);
  return StructOf(composite).members[index].offset;
}

uint32_t Types::Stride(TypeId element) const {
  return RoundUp(types_[element].size, types_[element].alignment);
}

TypeId Types::Intern(const Type& type) {
  return TypeId(table_.Intern(
      HashIdentity(type, table_.seed()),
      [&](uint32_t index) { return SameIdentity(types_[TypeId(index)], type); },
      [&] { return types_.Add(type).index(); }));
}

std::string_view SpaceName(Space space) { return words::Word(words::kSpaces, space); }

}  // namespace refract::ir
