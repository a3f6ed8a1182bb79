// WGSL's view of the IR's types.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/id.h"
#include "ir/module.h"

namespace refract::wgsl {

using ir::TypeId;
using ir::Value;

// Only constants have the abstract types; no instruction ever does. WGSL has no f64, so the IR's
// stands for the abstract float.
using ir::kAbstractInt;
inline constexpr TypeId kAbstractFloat = ir::kF64;

constexpr bool IsAbstractScalar(TypeId scalar) {
  return scalar == kAbstractInt || scalar == kAbstractFloat;
}
constexpr bool Is64BitInteger(TypeId type) { return type == ir::kI64 || type == ir::kU64; }
// The types that can be an index, a count or a size. The 64-bit integers cannot.
constexpr bool IsIntegerScalar(TypeId type) {
  return type == kAbstractInt || type == ir::kI32 || type == ir::kU32;
}

// The scalar type that both convert to automatically, if there is one.
TypeId CommonScalar(TypeId a, TypeId b);

struct Traits {
  bool plain = false;  // Made of scalars and atomics.
  bool constructible = false;
  bool host_shareable = false;
  bool is_buffer = false;
  bool has_atomic = false;
  bool has_atomic_pair = false;  // Contains an atomic<vec2u>.
  bool has_array = false;
  bool has_subgroup_matrix = false;
  bool runtime_sized = false;
  bool override_sized = false;
  uint32_t depth = 0;
  TypeId leaf;  // The scalar that automatic conversions would change, if any.

  bool is_abstract() const { return IsAbstractScalar(leaf); }
  bool size_is_constant() const { return !runtime_sized && !override_sized; }
};

// The builtins that return a struct.
enum class ResultKind : uint8_t { kFrexp, kModf, kCompareExchange };

class TypeRules {
 public:
  TypeRules(ir::Module& module, bool has_int64)
      : module_(module), types_(module.types), has_int64_(has_int64) {}

  // Whether the type is atomic<vec2u>, with its restrictions. With 64-bit integers it has none,
  // because it is then another name for atomic<u64>.
  bool IsAtomicPair(const ir::Type& type) const {
    return type.kind == ir::TypeKind::kAtomic && type.element == ir::kU64 && !has_int64_;
  }

  Traits operator[](TypeId type) {
    while (traits_.size() <= type.index()) traits_.push_back(Derive(TypeId(traits_.size())));
    return traits_[type.index()];
  }

  // Whether a value of type `from` converts automatically to `to`.
  bool Converts(TypeId from, TypeId to);
  // Returns whichever of the two types the other converts to, or no type.
  TypeId Common(TypeId a, TypeId b);
  // Returns the default concrete type for an abstract one: i32 for integers and f32 for floats.
  TypeId Concrete(TypeId type);

  std::optional<uint32_t> FindMember(TypeId structure, Name name);

  // Returns the struct that the builtin returns. `operand` is the type of its first member.
  TypeId ResultStruct(ResultKind kind, TypeId operand);

  // Returns the type as WGSL writes it.
  std::string Spell(TypeId type) const;
  std::string Quote(TypeId type) const;

 private:
  struct Result {
    ResultKind kind;
    TypeId operand, type;
  };

  Traits Derive(TypeId id) const;
  const Result* FindResult(TypeId type) const;
  TypeId WithLeaf(TypeId type, TypeId scalar);
  std::string SpellArray(const ir::Type& array) const;

  ir::Module& module_;
  ir::Types& types_;
  bool has_int64_;
  std::vector<Traits> traits_;  // Filled in order of id, since a type's parts have lower ids.
  std::vector<Result> results_;
  // A sorted index of each large struct's members.
  IdMap<TypeId, std::vector<std::pair<Name, uint32_t>>> members_by_name_;
};

}  // namespace refract::wgsl
