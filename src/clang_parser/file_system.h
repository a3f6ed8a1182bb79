// The files that Clang sees.
#pragma once

#include <llvm/Support/VirtualFileSystem.h>

#include <string_view>
#include <vector>

#include "clang_parser/header.h"
#include "clang_parser/translation_unit.h"

namespace refract {

// Where the embedded headers appear to be.
inline constexpr std::string_view kSystemFolder = "/<refract>";

// Serves the invocation's system headers, and its others from where it says. Those others are added
// to `opened` as they are read. Both arguments must outlive the parse.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> CreateFileSystem(const ClangInvocation& invocation,
                                                                 std::vector<Header>& opened);

}  // namespace refract
