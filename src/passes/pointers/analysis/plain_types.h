#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "base/id.h"
#include "ir/type_parts.h"
#include "passes/pointers/analysis/targets.h"
#include "passes/pointers/vocabulary.h"
#include "refract/options.h"

namespace refract::passes::pointers {

// Logical addressing has no unions, and no pointers that are stored as values. A type with neither
// is "plain". This class gives each type a plain "twin" with the same layout, in which a pointer is
// vec2<u32>(offset, tag) and a union is an array.
class PlainTypes {
 public:
  using TagOfGlobal = std::function<uint32_t(GlobalId)>;

  PlainTypes(Module& module, FeatureSet features)
      : module_(module),
        features_(features),
        traits_(module.types, [this](TypeId id) { return OwnTraits(id); }) {}
  PlainTypes(const PlainTypes&) = delete;

  bool HoldsPointers(TypeId type) { return Has(type, kPointers); }
  bool HoldsPointersInUnions(TypeId type) { return Has(type, kPointersInUnions); }
  // Whether `size` bytes at one of those offsets may include part of a pointer.
  bool MayOverlapPointers(TypeId id, Congruence bytes, int64_t size);
  bool IsPlain(TypeId type) { return !Has(type, kPointers | kUnions); }
  // Whether memory in that space can be declared with the type's twin.
  bool Suits(TypeId type, Space space);
  // Like Suits for a storage buffer, but false for a type that needs 8- or 16-bit storage.
  bool SuitsAnyBuffer(TypeId type) {
    return Suits(type, Space::kStorage) && !Has(type, kBytes | kShorts | kHalves);
  }

  TypeId Twin(TypeId type);
  Value TwinOfConstant(Value constant, const TagOfGlobal& tag_of);
  // Returns the constant's bytes as an array of unsigned integers.
  Value Reinterpret(Value constant, TypeId array, const TagOfGlobal& tag_of);

 private:
  using Traits = uint16_t;
  static constexpr Traits kPointers = 1, kUnions = 2, kBytes = 4, kHalves = 8, kOddLayout = 16,
                          kLongs = 32, kShorts = 64, kPointersInUnions = 128;

  bool Has(TypeId type, Traits any_of) { return (traits_(type) & any_of) != 0; }
  Traits OwnTraits(TypeId id);
  TypeId MakeTwin(TypeId id);
  void Encode(Value constant, std::span<uint8_t> bytes, const TagOfGlobal& tag_of);

  Module& module_;
  FeatureSet features_;
  ir::TypePredicate<Traits> traits_;
  IdMap<TypeId, TypeId> twins_;
};

}  // namespace refract::passes::pointers
