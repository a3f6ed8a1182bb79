// What Clang 19 and Clang 22 spell differently.
#pragma once

#include <clang/AST/Attr.h>
#include <clang/Basic/Version.h>
#include <clang/Frontend/CompilerInstance.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <array>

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

inline bool IsKernel(const clang::FunctionDecl& function) {
#if CLANG_VERSION_MAJOR >= 22
  return function.hasAttr<clang::DeviceKernelAttr>();
#else
  return function.hasAttr<clang::OpenCLKernelAttr>();
#endif
}

// The arguments of reqd_work_group_size or work_group_size_hint.
template <typename SizeAttribute>
std::array<uint64_t, 3> DimensionsOf(const SizeAttribute& size,
                                     [[maybe_unused]] const clang::ASTContext& context) {
#if CLANG_VERSION_MAJOR >= 22
  const auto evaluate = [&](const clang::Expr* dimension) {
    return dimension->EvaluateKnownConstInt(context).getZExtValue();
  };
  return {evaluate(size.getXDim()), evaluate(size.getYDim()), evaluate(size.getZDim())};
#else
  return {size.getXDim(), size.getYDim(), size.getZDim()};
#endif
}

}  // namespace refract
