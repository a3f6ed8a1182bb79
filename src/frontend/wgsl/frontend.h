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

// Returns nothing if the file has errors.
std::optional<ir::Module> Lower(const SourceFile& file, const Safety& safety,
                                Diagnostics& diagnostics);

// Runs the phases after parsing. `names` are the tree's.
std::optional<ir::Module> LowerTree(const Ast& ast, Names names, const Safety& safety,
                                    Diagnostics& diagnostics);

// Returns whether WebGPU's createShaderModule would accept the file.
bool Check(const SourceFile& file, Diagnostics& diagnostics);

}  // namespace refract::wgsl
