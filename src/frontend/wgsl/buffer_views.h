// No target can view one variable as several types, so a WGSL `buffer` becomes an array of words,
// and a pointer into it becomes a pair of byte offsets: where it points, and where its view ends.
// A function that takes such a pointer is copied for each buffer that it is given.
//
//   Before:  %p: ptr<storage, vec2<f32>> = pointer_cast @data, 8u
//            %y: ptr<storage, f32> = access %p, 1u
//            store %y, %value
//
//   After:   %word: ptr<storage, u32> = access checked @data, 3u
//            %bits: u32 = bitcast %value
//            store %word, %bits
//
// Until then the IR is in a form that only this front end knows:
//   - buffer<N> is an array of N bytes, which WGSL has no other way to spell;
//   - a view is kViewOp (buffer, offset?, size?), and without those it only narrows a buffer;
//   - bufferLength is the array_length of a buffer.
#pragma once

#include "ir/module.h"
#include "refract/options.h"

namespace refract::wgsl {

inline constexpr ir::Op kViewOp = ir::Op::kPointerCast;

inline bool IsBuffer(const ir::Type& type) { return type.is_array() && type.element == ir::kU8; }

// With f16 a word has 16 bits, since a store must not touch its neighbors.
constexpr ir::TypeId BufferWord(bool has_f16) { return has_f16 ? ir::kU16 : ir::kU32; }

// Requires: each function is listed after those that it calls.
void LowerBufferViews(ir::Module& module, ir::TypeId word, const Safety& safety);

}  // namespace refract::wgsl
