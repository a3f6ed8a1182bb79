#pragma once

#include "ir/pass.h"

namespace refract::hlsl {

// When DXC makes SPIR-V, it cuts a 64-bit integer to the width of a float before it converts the
// two. So we compute that float from the integer's two words.
//
//   Before:  %f: f32 = convert %long
//
//   After:   %words: vec2<u32> = bitcast %long
//            %f: f32 = <what emulate_int64 makes of the conversion>
void ConvertLongsByWords(ir::Module& module);
inline constexpr ir::Pass kConvertLongsByWords = {
    .name = "convert_longs_by_words", .run = ConvertLongsByWords, .adds = ir::kForeignOps};

}  // namespace refract::hlsl
