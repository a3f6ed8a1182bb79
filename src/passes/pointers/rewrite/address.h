// The run-time form of a raw pointer, and the arithmetic on it.
#pragma once

#include <cstdint>

#include "passes/pointers/analysis/targets.h"
#include "passes/pointers/rewrite/byte_offset.h"
#include "passes/pointers/vocabulary.h"

namespace refract::passes::pointers {

// A root's tag and an offset into that root, or else the high and low halves of a device address.
struct Address {
  Value tag;  // A u32; 0 is null.
  ByteOffset offset;
};

// Fixed tags are the numbers from 2^30 up to 2^31.
inline constexpr uint32_t kFixedTags = 1U << 30;
// This tag is the same in every kernel and module, so pointers with it stay valid between launches.
inline constexpr uint32_t kProgramDataTag = kFixedTags;

// Returns the tag of a root that is never null or aliased. No device address has such a tag as its
// upper half.
uint32_t FixedTag(RootId root);

// Computes with the addresses of a pointer that has the given targets.
class AddressArithmetic {
 public:
  AddressArithmetic(Builder& builder, const Targets& targets);

  // Emits a bool that says whether the tag is the upper half of a device address.
  Value IsDeviceAddress(Value tag);
  Address Moved(const Address& address, const Move& move);
  Value Compare(Op op, const Address& left, const Address& right);

  // Convert to and from an integer whose upper 32 bits are the tag.
  Value ToInteger(const Address& address, TypeId type);
  Address FromInteger(Value integer);

 private:
  Value Borrow(Value tag, Value bytes);

  Builder& builder_;
  bool has_one_root_;
  bool reaches_device_ = false;
  bool reaches_variables_ = false;
};

// Convert to and from the form in which memory holds a pointer: vec2<u32>(offset, tag).
Value ToVector(Builder& builder, const Address& address);
Address FromVector(Builder& builder, Value vector);

Address Select(Builder& builder, Value condition, const Address& if_true, const Address& if_false);

}  // namespace refract::passes::pointers
