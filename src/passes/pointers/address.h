// A raw pointer at run time, and what can be computed from one without touching memory.
#pragma once

#include "passes/pointers/byte_offset.h"
#include "passes/pointers/vocabulary.h"

namespace refract::passes::pointers {

struct Address {
  Value tag;  // A u32 that names the root; 0 is null.
  ByteOffset offset;
};

// As memory holds it: vec2<u32>(offset, tag).
Value ToVector(Builder& builder, const Address& address);
Address FromVector(Builder& builder, Value vector);

// As a 64-bit number, in which the tag is the upper half.
Value ToInteger(Builder& builder, const Address& address, TypeId type);
Address FromInteger(Builder& builder, Value integer);

Address Select(Builder& builder, Value condition, const Address& if_true, const Address& if_false);
Value Compare(Builder& builder, Op op, const Address& left, const Address& right, bool same_root);

}  // namespace refract::passes::pointers
