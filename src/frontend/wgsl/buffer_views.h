// No target can view one variable as several types, so a WGSL `buffer` becomes an array of words. A
// pointer into the buffer becomes a pair of byte offsets: where it points, and where its view ends.
// A function that takes such a pointer is copied for each buffer that is passed to it.
//
//   Before:  %p: ptr<storage, vec2<f32>> = pointer_cast @data, 8u
//            %y: ptr<storage, f32> = access %p, 1u
//            store %y, %value
//
//   After:   %word: ptr<storage, u32> = access checked @data, 3u
//            %bits: u32 = bitcast %value
//            store %word, %bits
//
// Before this pass, the IR uses conventions that only this front end knows:
// - buffer<N> is an array of N u8s, a type that WGSL cannot otherwise write;
// - a view is kViewOp (buffer, offset?, size?), and with neither an offset nor a size it converts a
//   buffer to a smaller or an unsized one;
// - bufferLength is the array_length of a buffer.
#pragma once

#include "ir/module.h"
#include "refract/options.h"

namespace refract::wgsl {

inline constexpr ir::Op kViewOp = ir::Op::kPointerCast;

inline bool IsBuffer(const ir::Type& type) { return type.is_array() && type.element == ir::kU8; }

// With f16 enabled a word has 16 bits, because storing an f16 must not touch the bytes next to it.
constexpr ir::TypeId BufferWord(bool has_f16) { return has_f16 ? ir::kU16 : ir::kU32; }

// Requires:   each function is listed after the functions that it calls.
void LowerBufferViews(ir::Module& module, ir::TypeId word, const Safety& safety);

}  // namespace refract::wgsl
