#pragma once

#include <cstdint>
#include <vector>

#include "base/diagnostics.h"
#include "base/names.h"
#include "base/source_set.h"
#include "frontend/wgsl/syntax/token.h"

namespace refract::wgsl {

// WESL has the token `::`, and its paths may contain the words that WGSL reserves.
enum class Syntax : uint8_t { kWgsl, kWesl };

// The file's tokens, ending with kEnd. Template lists are discovered on the way, so the parser
// never has to guess what a '<' means.
std::vector<Token> Tokenize(const SourceFile& file, Syntax syntax, Names& names,
                            Diagnostics& diagnostics);

}  // namespace refract::wgsl
