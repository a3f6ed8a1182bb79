// WGSL to IR, in three phases that can also be run one by one:
//
//   syntax/parser.h          text to a flat tree
//   check/checker.h          the tree to IR, checking it on the way
//   uniformity/uniformity.h  the one analysis that reads the IR
//
// Input past a limit, or that is not text, throws a Refusal.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "base/diagnostics.h"
#include "base/source_set.h"
#include "ir/module.h"
#include "refract/options.h"

namespace refract::wgsl {

// Gives nothing if the file has errors. Of the `flags`, it follows -w and -Werror.
std::optional<ir::Module> Lower(const SourceFile& file, const Safety& safety,
                                Diagnostics& diagnostics, std::span<const std::string> flags = {});

// The verdict of shader-module creation.
bool Check(const SourceFile& file, Diagnostics& diagnostics,
           std::span<const std::string> flags = {});

}  // namespace refract::wgsl
