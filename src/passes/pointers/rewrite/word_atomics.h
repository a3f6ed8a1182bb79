#pragma once

#include "passes/pointers/rewrite/word_memory.h"

namespace refract::passes::pointers {

// Emits the atomic `op` on an integer of that type, in memory that is declared as words. `values`
// are the operands after the pointer.
Value AtomicOnWords(Builder& builder, WordMemory& memory, Op op, TypeId type, ByteOffset offset,
                    const ValueList& values);

}  // namespace refract::passes::pointers
