#pragma once

namespace clang {
class CompilerInstance;
}

namespace refract {

// Installs the guards that keep the coming parse within base/limits.h; see README.md. When a limit
// is exceeded, Clang reports one fatal error that names the limit, and reads no further. Within the
// limits, Clang's recursion fits the stack of platform::RunOnLargeStack.
void GuardParse(clang::CompilerInstance& compiler);

}  // namespace refract
