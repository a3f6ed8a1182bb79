// The type rules of ops that take values and give one.
#pragma once

#include <string>

#include "ir/module.h"
#include "ir/op_table.h"

namespace refract::ir {

// The type of the op's result, or none if the operands do not suit the op. `function` may be null
// if no operand is an instruction.
//
// The result type of var, if, construct, splat, convert, bitcast and the pointer casts does not
// follow from their operands. For those ops, pass the type as `stated`; it is returned if it is
// legal.
TypeId ResultType(Module& module, const Function* function, Op op, Values operands,
                  TypeId stated = {});

// Describes the op and its operands' types, for an internal error.
std::string DescribeMismatch(const Module& module, const Function* function, Op op,
                             Values operands);

bool HasShape(const Types& types, const Type& type, Shape shape);

// Returns the type that a pattern stands for, given T. kIntegersLikeT and kAtomicT match several
// types, so they return no type.
TypeId Instantiate(Types& types, Pattern pattern, TypeId t);

// The type that picks an instruction's spelling: a regular signature's T, or else the type of the
// first operand, or else of the result.
TypeId SpellingType(const Module& module, const Function& function, InstId inst);

}  // namespace refract::ir
