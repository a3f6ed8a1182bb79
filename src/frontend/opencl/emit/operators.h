// OpenCL C's operators and conversions, on values of the IR.
#pragma once

#include "ir/builder.h"

namespace refract::opencl {

// `op` is the plain form of the operator: kAdd, kShl, kLt and so on. The operands have had C's
// conversions, and may be pointers. A comparison gives bools. Float arithmetic gets `float_flags`.
ir::Value Binary(ir::Builder& builder, ir::Op op, ir::Value left, ir::Value right,
                 ir::Flags float_flags = ir::Flags::kNone);
ir::Value Negate(ir::Builder& builder, ir::Value value);
// `~` on integers, `!` on bools.
ir::Value Invert(ir::Builder& builder, ir::Value value);

// Whether each lane differs from zero.
ir::Value IsTrue(ir::Builder& builder, ir::Value value);
// What a comparison gives in C: true is 1 in a scalar, and all ones in a vector.
ir::Value FromTruth(ir::Builder& builder, ir::TypeId type, ir::Value truth);

// A C cast between scalars, vectors or pointers. It also splats.
ir::Value Cast(ir::Builder& builder, ir::TypeId type, ir::Value value);
// as_type, for which three lanes take the room of four.
ir::Value Reinterpret(ir::Builder& builder, ir::TypeId type, ir::Value value);

// Cast and IsTrue look through conversions, such as that of get_global_id's result to size_t. This
// removes the ones that nothing came to use.
void RemoveUnusedConversions(ir::Function& function);

}  // namespace refract::opencl
