#pragma once

#include <span>
#include <vector>

#include "base/id.h"
#include "ir/builder.h"

namespace refract::ir {

struct Label {
  InstId mark;                // The store of 0 to `jump`, where the label stands.
  std::vector<InstId> gotos;  // Stores to `jump`, in program order.
};

// Maps each loop that was added for backward gotos to the marks of the labels that it returns to.
using Repeats = IdMap<InstId, std::vector<InstId>>;

// Returns the instructions that enclose a label or a goto, outermost first, followed by `inst`
// itself. It refuses one that is nested too deeply.
std::vector<InstId> PathTo(const Function& function, InstId inst);

// Numbers the labels, and guards the code between each goto and its label so that it is skipped
// while `jump` holds that number. It walks the function once, and tracks which labels may be sought
// at each point. So code that no goto passes over gets no guard, and unreachable code is removed.
//
// The labels must be in program order. Every goto must jump forward, or lie in a loop that repeats
// for its label.
void SeekLabels(Builder& builder, Value jump, std::span<const Label> labels,
                const Repeats& repeats);

}  // namespace refract::ir
