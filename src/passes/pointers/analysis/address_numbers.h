// Follows the integers that one function computes from addresses.
//
// A kernel with descriptors does not know the base of a buffer, only that it is aligned. C code
// often does arithmetic in which the rest of the base cancels out, as in `(a | b) & 15` and
// `((a + 15) & ~15) - a`. The form of a number says which uses of it have that effect.
#pragma once

#include <cstdint>
#include <map>

#include "base/small_vector.h"
#include "passes/pointers/vocabulary.h"

namespace refract::passes::pointers {

struct AddressNumber {
  enum class Form : uint8_t {
    kWhole,      // The pointer's base, plus something that does not depend on the base.
    kTruncated,  // The low bits of a whole one.
    kDivided,    // A whole one over `divisor`, which also divides the base.
    kScrambled,  // Only the bits below the bases' alignment do not depend on them.
  };

  Form form = Form::kWhole;
  SmallVector<Value, 2> pointers;  // Only a scrambled one has several.
  uint64_t divisor = 1;
  bool is_moved = false;  // Something was added, which may be the negation of another address.

  bool is_address() const { return form == Form::kWhole || form == Form::kTruncated; }
};

class AddressNumbers {
 public:
  AddressNumbers() = default;
  AddressNumbers(const Module& module, const Function& function);

  // Null if the value has none of the forms. It may still be computed from an address.
  const AddressNumber* Find(Value value) const;
  // The pointer whose base a whole number has, and nothing for any other value.
  Value PointerBehind(Value value) const;

 private:
  std::map<InstId, AddressNumber> numbers_;
};

inline constexpr ir::OpSet kSubtractions = {Op::kSub, Op::kSubNoWrap};

}  // namespace refract::passes::pointers
