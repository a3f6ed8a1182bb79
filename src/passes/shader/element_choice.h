// Carries out a texture op whose texture or sampler is chosen at run time from a binding array.
#pragma once

#include <span>

#include "base/budget.h"
#include "ir/builder.h"

namespace refract::passes {

// Says that a texture op's operand is one of `elements`. An index past the end takes the last.
struct ElementChoice {
  ir::TextureOperand operand;
  std::span<const GlobalId> elements;
  Value index;  // A u32.
};

// If the op samples at an implicit level, this gives it gradients instead. Implicit derivatives are
// undefined where neighboring fragments choose different elements. The builder must stand before
// it.
void TakeGradients(ir::Builder& builder, InstId op);

// Replaces the op with a copy for each combination of elements. The builder must stand before it.
void ChooseElements(ir::Builder& builder, InstId op, std::span<const ElementChoice> choices,
                    Budget& cases);

}  // namespace refract::passes
