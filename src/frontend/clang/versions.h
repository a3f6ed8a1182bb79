// What Clang 19 and Clang 22 spell differently.
#pragma once

#include <clang/Basic/Version.h>
#include <clang/Frontend/CompilerInstance.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace refract {

// Gives the compiler its files, and a consumer of diagnostics that it does not own.
inline void Connect(clang::CompilerInstance& compiler,
                    llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files,
                    clang::DiagnosticConsumer& consumer) {
#if CLANG_VERSION_MAJOR >= 22
  compiler.setVirtualFileSystem(std::move(files));
  compiler.createDiagnostics(&consumer, /*ShouldOwnClient=*/false);
#else
  compiler.createDiagnostics(&consumer, /*ShouldOwnClient=*/false);
  compiler.createFileManager(std::move(files));
#endif
}

// Reports what is wrong with the arguments to `consumer`.
inline bool ParseCompilerArguments(llvm::ArrayRef<const char*> arguments,
                                   clang::CompilerInvocation& out,
                                   clang::DiagnosticConsumer& consumer) {
#if CLANG_VERSION_MAJOR >= 22
  clang::DiagnosticOptions options;
#else
  const auto options = llvm::makeIntrusiveRefCnt<clang::DiagnosticOptions>();
#endif
  clang::DiagnosticsEngine engine(llvm::makeIntrusiveRefCnt<clang::DiagnosticIDs>(), options,
                                  &consumer, /*ShouldOwnClient=*/false);
  return clang::CompilerInvocation::CreateFromArgs(out, arguments, engine);
}

}  // namespace refract
