#pragma once

namespace clang {
class CompilerInstance;
}

namespace refract {

// Holds the parse that is about to start to limits.h. Past a limit, Clang reports one fatal error
// that names it, and reads no further. Within them, its recursion fits platform::RunOnLargeStack.
void GuardParse(clang::CompilerInstance& compiler);

}  // namespace refract
