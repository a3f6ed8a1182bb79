#pragma once

#include "ir/module.h"

namespace refract::opencl {

// NVIDIA's driver leaves out the fourth lane when it lays out a three-lane vector in a constant,
// and so misplaces all that follows. Such a table is given as its words: see table_words.h.
//
// Requires:   WidenStoredBools has run.
// Guarantees: a table of zeros stays as it is. So does one of many megabytes, unless `is_required`
//             says that the output is for that driver, and then it is refused.
void DefineTablesByWords(ir::Module& module, bool is_required);

}  // namespace refract::opencl
