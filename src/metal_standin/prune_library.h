#pragma once

#include <clang/Lex/Token.h>

#include <vector>

namespace clang {
class SourceManager;
}

namespace refract::metal {

// Drops the library's declarations that the program does not use, directly or indirectly. Parsing
// all of them would take most of a check's time.
void PruneLibrary(const clang::SourceManager& sources, std::vector<clang::Token>& tokens);

}  // namespace refract::metal
