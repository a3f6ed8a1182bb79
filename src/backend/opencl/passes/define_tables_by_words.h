#pragma once

#include "ir/pass.h"

namespace refract::opencl {

// NVIDIA's driver leaves out the fourth lane when it lays out a three-lane vector in a constant,
// and so misplaces all that follows. Such a table is given as its words: see table_words.h.
//
// Guarantees: a table of zeros stays as it is. So does one of many megabytes, unless the options
//             name that driver, and then it is refused.
void DefineTablesByWords(ir::Module& module, const Options& options);
inline constexpr ir::Pass kDefineTablesByWords = {
    .name = "define_tables_by_words", .run = DefineTablesByWords, .needs_no = ir::kStoredBools};

}  // namespace refract::opencl
