#pragma once

#include <clang/Lex/Token.h>

#include <vector>

namespace clang {
class SourceManager;
}

namespace refract::metal {

// Drops each of the library's declarations whose name the program never needs, directly or through
// another. Parsing all of them would take most of a check's time.
void PruneLibrary(const clang::SourceManager& sources, std::vector<clang::Token>& tokens);

}  // namespace refract::metal
