#pragma once

#include "ir/pass.h"

namespace refract::opencl {

// NVIDIA's driver omits the padding lane of a three-lane vector in a constant, and so misplaces
// everything after it. This pass defines such a table as an array of words: see table_words.h.
//
// Guarantees: a table of zeros stays as it is. So does a table past kMaxWordTableBytes, unless the
//             options name NVIDIA's driver, in which case it is refused.
void DefineTablesByWords(ir::Module& module, const Options& options);
inline constexpr ir::Pass kDefineTablesByWords = {
    .name = "define_tables_by_words", .run = DefineTablesByWords, .needs_no = ir::kStoredBools};

}  // namespace refract::opencl
