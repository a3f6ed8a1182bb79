// A generic pointer that several spaces reach is a u64: the address, with its space in the top
// bits. That keeps its size, so structs keep their layout. Null is 0.
#pragma once

#include "ir/builder.h"

namespace refract::passes {

// From and to a pointer in a named space. The pointer is null if the space is another.
ir::Value Tag(ir::Builder& builder, ir::Value pointer);
ir::Value Untag(ir::Builder& builder, ir::Value tagged, ir::TypeId pointer_type);
// As a u64, the address in whichever space it is.
ir::Value PlainAddress(ir::Builder& builder, ir::Value tagged);

// Replaces a load, store or atomic op on a tagged pointer by one for each space.
void BranchOnTag(ir::Builder& builder, ir::InstId inst, ir::TypeId pointee);

}  // namespace refract::passes
