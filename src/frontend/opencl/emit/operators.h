// OpenCL C's operators and conversions, on values of the IR.
#pragma once

#include "ir/builder.h"

namespace refract::opencl {

// `op` is the plain form of the operator: kAdd, kShl, kLt and so on. C's implicit conversions must
// have been applied to the operands, which may be pointers. A comparison returns bools. Float
// arithmetic gets `float_flags`.
ir::Value Binary(ir::Builder& builder, ir::Op op, ir::Value left, ir::Value right,
                 ir::Flags float_flags = ir::Flags::kNone);
ir::Value Negate(ir::Builder& builder, ir::Value value);
// `~` on integers, `!` on bools.
ir::Value Invert(ir::Builder& builder, ir::Value value);

// Whether each lane differs from zero.
ir::Value IsTrue(ir::Builder& builder, ir::Value value);
// Converts bools to the result of a C comparison: true is 1 in a scalar, and all ones in a vector.
ir::Value FromTruth(ir::Builder& builder, ir::TypeId type, ir::Value truth);

// A C cast between scalars, vectors or pointers. It also splats.
ir::Value Cast(ir::Builder& builder, ir::TypeId type, ir::Value value);
// Implements as_type. A three-lane vector counts as having the size of four lanes.
ir::Value Reinterpret(ir::Builder& builder, ir::TypeId type, ir::Value value);

// Cast and IsTrue often bypass an earlier conversion, as in `(int)get_global_id(0)`, which needs no
// size_t. This removes the conversions that were left without a use.
void RemoveUnusedConversions(ir::Function& function);

}  // namespace refract::opencl
