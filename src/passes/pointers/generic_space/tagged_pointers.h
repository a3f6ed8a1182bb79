// A generic pointer that may be in several spaces becomes a u64: the address, with a tag for its
// space in the top bits. It keeps its size, so structs keep their layout. Null is 0.
#pragma once

#include "ir/builder.h"

namespace refract::passes {

// Convert from and to a pointer in a named space. Untag gives null if the tag names another space.
ir::Value Tag(ir::Builder& builder, ir::Value pointer);
ir::Value Untag(ir::Builder& builder, ir::Value tagged, ir::TypeId pointer_type);
// Returns the address without its tag, as a u64.
ir::Value PlainAddress(ir::Builder& builder, ir::Value tagged);

// Replaces a load, store or atomic op on a tagged pointer by a branch with one such op for each
// space.
void BranchOnTag(ir::Builder& builder, ir::InstId inst, ir::TypeId pointee);

}  // namespace refract::passes
