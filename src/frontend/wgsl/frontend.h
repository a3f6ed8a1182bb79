// The WGSL front end, which checks a source and lowers it to IR. Start at Lower, which runs three
// phases that can also be run separately:
//
//   syntax/parser.h          parses the text into a flat tree
//   check/checker.h          checks the tree and emits IR in the same walk
//   uniformity/uniformity.h  runs WGSL's uniformity analysis on the IR
//
// These functions throw a Refusal if the input exceeds a limit or is not text.
#pragma once

#include <optional>

#include "base/diagnostics.h"
#include "base/source_set.h"
#include "ir/module.h"
#include "refract/options.h"

namespace refract::wgsl {

struct Ast;

// Returns nothing if WebGPU's createShaderModule would refuse the file.
std::optional<ir::Module> Lower(const SourceFile& file, const Options& options,
                                Diagnostics& diagnostics);

// Runs the phases after parsing. `names` are the tree's.
std::optional<ir::Module> LowerTree(Ast ast, Names names, const Options& options,
                                    Diagnostics& diagnostics);

}  // namespace refract::wgsl
