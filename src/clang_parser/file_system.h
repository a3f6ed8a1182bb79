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

// Creates a file system that serves the invocation's embedded system headers. Any other header
// comes from the invocation's stored headers, its `read_file` callback or the disk, and is added to
// `opened` when Clang reads it. Both arguments must outlive the parse.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> CreateFileSystem(const ClangInvocation& invocation,
                                                                 std::vector<Header>& opened);

}  // namespace refract
