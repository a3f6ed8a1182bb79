// The type rules of ops that take values and give one.
#pragma once

#include <string>

#include "ir/module.h"
#include "ir/op_table.h"

namespace refract::ir {

// The type of the op's result, or none if the operands do not suit the op. `function` may be null
// if no operand is an instruction.
//
// The type of var, if, construct, splat, convert, bitcast and the pointer casts does not follow
// from their operands. For those, pass it as `stated`: it comes back if it is legal.
TypeId ResultType(Module& module, const Function* function, Op op, Values operands,
                  TypeId stated = {});

// Says, for an internal error, what the op was given.
std::string DescribeMismatch(const Module& module, const Function* function, Op op,
                             Values operands);

bool HasShape(const Types& types, const Type& type, Shape shape);

// The type that a pattern stands for. kIntegersLikeT and kAtomicT stand for several, and give none.
TypeId Instantiate(Types& types, Pattern pattern, TypeId t);

// The type that picks an instruction's spelling: a regular signature's T, or else the type of the
// first operand, or else of the result.
TypeId SpellingType(const Module& module, const Function& function, InstId inst);

}  // namespace refract::ir
