#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/id.h"
#include "ir/type.h"

namespace refract::hlsl {

// HLSL packs a constant buffer into rows of 16 bytes. A vector never crosses a row, and each
// struct, array element and matrix column starts one. This class works out whether words of padding
// can make those rules give a type the layout that it has in the IR.
class ConstantLayout {
 public:
  explicit ConstantLayout(const ir::Types& types) : types_(types) {}

  bool Fits(ir::TypeId id) { return SizeOf(id) != 0; }
  // Returns the number of words that go before a member of a struct that fits.
  uint32_t PaddingBefore(ir::TypeId structure, uint32_t member) {
    return Fits(structure) ? padding_[structure][member] : 0;
  }

 private:
  // Returns the size in HLSL, which does not pad the last row, or 0 if the type does not fit.
  uint32_t SizeOf(ir::TypeId id);
  uint32_t Measure(ir::TypeId id);
  uint32_t MeasureStruct(ir::TypeId id);

  const ir::Types& types_;
  IdMap<ir::TypeId, std::optional<uint32_t>> sizes_;
  IdMap<ir::TypeId, std::vector<uint32_t>> padding_;
};

}  // namespace refract::hlsl
