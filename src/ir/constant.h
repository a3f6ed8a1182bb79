#pragma once

#include <cstdint>
#include <vector>

#include "base/id.h"
#include "base/intern_table.h"
#include "base/span.h"
#include "ir/op.h"
#include "ir/value.h"

namespace refract::ir {

enum class ConstantKind : uint8_t {
  kScalar,     // A null pointer is the scalar 0.
  kComposite,  // Its operands are its first elements; the rest are zero.
  kUnion,      // Sets member number `bits` to its operand. Setting member 0 is a kComposite.
  kAddress,    // A pointer to `bits` bytes past the start of its operand, which is a global.
  // The symbolic kinds get their values when a pipeline is created.
  kOverride,
  kExpression,  // An op applied to constants, of which at least one is symbolic.
};

struct Constant {
  TypeId type;
  ConstantKind kind = ConstantKind::kScalar;
  Op op = Op::kConstruct;  // For kExpression only.
  uint32_t first_operand = 0;
  uint32_t operand_count = 0;
  Span span;  // For kExpression only.
  // A scalar's encoding, zero-extended, or an override's index in Module::overrides.
  uint64_t bits = 0;

  bool is_symbolic() const { return kind >= ConstantKind::kOverride; }
};

// A module's constants. They are interned, so two ids are equal if their types and bits are. To
// make or read a constant, use the helpers in Module.
class Constants {
 public:
  // Returns a copy, because adding a constant would invalidate a reference.
  Constant operator[](ConstantId id) const { return constants_[id]; }
  Value Operand(ConstantId id, uint32_t index) const {
    return operands_[constants_[id].first_operand + index];
  }
  ValueList Operands(ConstantId id) const;
  uint32_t size() const { return constants_.size(); }
  // Whether any constant holds the address of a global.
  bool has_addresses() const { return has_addresses_; }

  ConstantId Intern(Constant constant, Values operands = {});

 private:
  Arena<Constant> constants_;
  std::vector<Value> operands_;
  InternTable table_;
  bool has_addresses_ = false;
};

}  // namespace refract::ir
