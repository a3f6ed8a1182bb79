// A raw pointer at run time, and what can be computed from one without touching memory.
#pragma once

#include <cstdint>

#include "passes/pointers/analysis/targets.h"
#include "passes/pointers/rewrite/byte_offset.h"
#include "passes/pointers/vocabulary.h"

namespace refract::passes::pointers {

// A root and an offset into it, or else the two halves of a device address.
struct Address {
  Value tag;  // A u32; 0 is null.
  ByteOffset offset;
};

// Fixed tags are the quarter of all numbers that starts here.
inline constexpr uint32_t kFixedTags = 1U << 30;
// It is the same in every kernel and every module, so pointers with it last between launches.
inline constexpr uint32_t kProgramDataTag = kFixedTags;

// The tag of a root that is always there. No device address has it as its upper half.
uint32_t FixedTag(RootId root);

// Computes with the addresses of a pointer that has the given targets.
class AddressArithmetic {
 public:
  AddressArithmetic(Builder& builder, const Targets& targets);

  // A bool.
  Value IsDeviceAddress(Value tag);
  Address Moved(const Address& address, const Move& move);
  Value Compare(Op op, const Address& left, const Address& right);

  // As a 64-bit number, in which the tag is the upper half.
  Value ToInteger(const Address& address, TypeId type);
  Address FromInteger(Value integer);

 private:
  Value Borrow(Value tag, Value bytes);

  Builder& builder_;
  bool has_one_root_;
  bool reaches_device_ = false;
  bool reaches_variables_ = false;
};

// As memory holds it: vec2<u32>(offset, tag).
Value ToVector(Builder& builder, const Address& address);
Address FromVector(Builder& builder, Value vector);

Address Select(Builder& builder, Value condition, const Address& if_true, const Address& if_false);

}  // namespace refract::passes::pointers
