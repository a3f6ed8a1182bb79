#pragma once

#include <algorithm>

#include "ir/builder.h"
#include "ir/typing.h"

namespace refract::ir {

// Lets an expansion read like its formula: `f(kAdd, {f(kMul, {a, b}), c})`. Steps on constants are
// folded, so a constant count or bound leaves no arithmetic behind.
class Formula {
 public:
  explicit Formula(Builder& builder) : builder_(builder) {}

  Value operator()(Op op, Values operands, Flags flags = Flags::kNone) const {
    Module& module = builder_.module();
    if (std::ranges::all_of(operands, [&](Value value) { return module.IsKnown(value); })) {
      const TypeId type = ResultType(module, nullptr, op, operands);
      REFRACT_CHECK(type);
      if (const Value folded = Fold(module, op, type, operands).value) return folded;
    }
    return builder_.Emit(op, operands, flags);
  }

  // Gives `scalar` as many lanes as `model` has.
  Value Spread(Value scalar, Value model) const {
    return builder_.Splat(scalar, builder_.TypeInfo(model).lanes());
  }

  // Combines a vector's lanes, from the first to the last.
  Value Reduce(Op op, Value vector) const {
    const Type type = builder_.TypeInfo(vector);
    if (type.is_scalar()) return vector;
    Value total = builder_.Extract(vector, 0);
    for (uint32_t lane = 1; lane < type.count; ++lane) {
      total = (*this)(op, {total, builder_.Extract(vector, lane)});
    }
    return total;
  }

  // Makes a composite of `element(0)`, `element(1)` and so on, or a scalar of the first.
  template <typename Element>
  Value Build(TypeId type, Element element) const {
    ValueList elements;
    for (uint32_t index = 0; index < std::max(builder_.types()[type].count, 1U); ++index) {
      elements.push_back(element(index));
    }
    return builder_.Construct(type, elements);
  }

 private:
  Builder& builder_;
};

}  // namespace refract::ir
