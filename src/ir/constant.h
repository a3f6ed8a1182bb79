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
  kUnion,      // Its operand is the member `bits`. One that sets the first member is a composite.
  kAddress,    // A pointer to `bits` bytes past the start of its operand, which is a global.
  // The symbolic kinds get their values when a pipeline is created.
  kOverride,
  kExpression,  // An op applied to constants, of which at least one is symbolic.
};

struct Constant {
  TypeId type;
  ConstantKind kind = ConstantKind::kScalar;
  Op op = Op::kConstruct;  // Of an expression.
  uint32_t first_operand = 0;
  uint32_t operand_count = 0;
  Span span;  // Of an expression.
  // A scalar's encoding, zero-extended, or an override's index in Module::overrides.
  uint64_t bits = 0;

  bool is_symbolic() const { return kind >= ConstantKind::kOverride; }
};

// The store of a module's constants, interned: two ids are equal if the type and bits are. Module
// has the convenient ways to make and read them.
class Constants {
 public:
  // A copy, since making a constant moves the others.
  Constant operator[](ConstantId id) const { return constants_[id]; }
  Value Operand(ConstantId id, uint32_t index) const {
    return operands_[constants_[id].first_operand + index];
  }
  ValueList Operands(ConstantId id) const;
  uint32_t size() const { return constants_.size(); }

  ConstantId Intern(Constant constant, Values operands = {});

 private:
  Arena<Constant> constants_;
  std::vector<Value> operands_;
  InternTable table_;
};

}  // namespace refract::ir
