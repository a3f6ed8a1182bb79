#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "base/id.h"
#include "base/small_vector.h"

namespace refract::ir {

using TypeId = Id<struct Type>;
using ConstantId = Id<struct Constant>;
using GlobalId = Id<struct Global>;
using FunctionId = Id<class Function>;
using InstId = Id<struct Inst>;
using BlockId = Id<struct Block>;

// An operand: an instruction's result (a parameter is an instruction too), a constant, a global's
// address or a callee. A default-constructed Value is an absent operand.
class Value {
 public:
  constexpr Value() = default;
  // NOLINTBEGIN(google-explicit-constructor): each of these ids is a value.
  constexpr Value(InstId id) : Value(kInst, id.index()) {}
  constexpr Value(ConstantId id) : Value(kConstant, id.index()) {}
  constexpr Value(GlobalId id) : Value(kGlobal, id.index()) {}
  constexpr Value(FunctionId id) : Value(kFunction, id.index()) {}
  // NOLINTEND(google-explicit-constructor)

  // Each of these returns an absent id if the value is of another kind.
  constexpr InstId inst() const { return As<InstId>(kInst); }
  constexpr ConstantId constant() const { return As<ConstantId>(kConstant); }
  constexpr GlobalId global() const { return As<GlobalId>(kGlobal); }
  constexpr FunctionId function() const { return *this ? As<FunctionId>(kFunction) : FunctionId(); }

  constexpr explicit operator bool() const { return bits_ != kAbsent; }
  constexpr uint32_t bits() const { return bits_; }
  friend constexpr bool operator==(Value, Value) = default;

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, Value value) {
    return Hash::combine(std::move(hash), value.bits_);
  }

 private:
  enum Kind : uint8_t { kInst, kConstant, kGlobal, kFunction };
  static constexpr uint32_t kAbsent = UINT32_MAX;

  constexpr Value(Kind kind, uint32_t index)
      : bits_(index == kAbsent ? kAbsent : (index << 2) | kind) {}
  template <typename IdType>
  constexpr IdType As(Kind kind) const {
    return (bits_ & 3) == kind ? IdType(bits_ >> 2) : IdType();
  }

  uint32_t bits_ = kAbsent;
};

using ValueList = SmallVector<Value>;

// A borrowed list of values, for parameters. Unlike std::span it accepts a braced list.
class Values : public std::span<const Value> {
 public:
  using span::span;
  Values(std::initializer_list<Value> list) : span(list.begin(), list.size()) {}
};

}  // namespace refract::ir
