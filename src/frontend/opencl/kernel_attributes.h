// Reads the attributes that make a function a kernel and give its work-group size.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>

#include <array>
#include <cstdint>

namespace refract::opencl {

inline bool IsKernel(const clang::FunctionDecl& function) {
  return function.hasAttr<clang::DeviceKernelAttr>();
}

// The arguments of reqd_work_group_size or work_group_size_hint.
template <typename SizeAttribute>
std::array<uint64_t, 3> DimensionsOf(const SizeAttribute& size, const clang::ASTContext& context) {
  const auto evaluate = [&](const clang::Expr* dimension) {
    return dimension->EvaluateKnownConstInt(context).getZExtValue();
  };
  return {evaluate(size.getXDim()), evaluate(size.getYDim()), evaluate(size.getZDim())};
}

}  // namespace refract::opencl
