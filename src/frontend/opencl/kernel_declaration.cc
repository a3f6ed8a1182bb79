#include "frontend/opencl/kernel_declaration.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>

#include "base/concat.h"
#include "frontend/opencl/kernel_attributes.h"

namespace refract::opencl {
namespace {

using Access = ParameterDeclaration::Access;
using Space = ParameterDeclaration::Space;

// Returns the type's name as it was declared, but without qualifiers, and with "uint" for "unsigned
// int".
std::string NameOf(clang::QualType type, const clang::ASTContext& context) {
  if (const auto* pointer = llvm::dyn_cast<clang::PointerType>(type.IgnoreParens().getTypePtr())) {
    return NameOf(pointer->getPointeeType(), context) + '*';
  }
  if (const auto* decayed = llvm::dyn_cast<clang::DecayedType>(type.getTypePtr())) {
    return NameOf(decayed->getPointeeType(), context) + '*';
  }
  const std::string printed = type.getUnqualifiedType().getAsString(context.getPrintingPolicy());
  llvm::StringRef name = printed;
  for (const char* word : {"__read_only ", "__write_only ", "__read_write ", "signed "}) {
    name.consume_front(word);
  }
  return name.consume_front("unsigned ") ? "u" + name.str() : name.str();
}

Access AccessOf(const clang::Type& image) {
  switch (image.castAs<clang::BuiltinType>()->getKind()) {
#define IMAGE_READ_TYPE(name, id, extension)
#define IMAGE_WRITE_TYPE(name, id, extension) \
  case clang::BuiltinType::id##WO:            \
    return Access::kWriteOnly;
#define IMAGE_READ_WRITE_TYPE(name, id, extension) \
  case clang::BuiltinType::id##RW:                 \
    return Access::kReadWrite;
#include <clang/Basic/OpenCLImageTypes.def>
    default:
      return Access::kReadOnly;
  }
}

Space SpaceOf(clang::QualType pointee) {
  if (pointee.getAddressSpace() == clang::LangAS::opencl_constant) return Space::kConstant;
  return pointee.getAddressSpace() == clang::LangAS::opencl_local ? Space::kLocal : Space::kGlobal;
}

ParameterDeclaration DescribeParameter(const clang::ParmVarDecl& parameter) {
  const clang::QualType type = parameter.getType();
  ParameterDeclaration described = {.type_name = NameOf(type, parameter.getASTContext())};
  if (type->isImageType()) {
    described.space = Space::kGlobal;
    described.access = AccessOf(*type);
  } else if (type->isPointerType()) {
    const clang::QualType pointee = type->getPointeeType();
    described.space = SpaceOf(pointee);
    described.is_const = pointee.isConstQualified() || described.space == Space::kConstant;
    described.is_volatile = pointee.isVolatileQualified();
    described.is_restrict = type.isRestrictQualified();
  }
  return described;
}

template <typename SizeAttribute>
std::string SpellSize(const SizeAttribute& size, const clang::ASTContext& context) {
  const auto [x, y, z] = DimensionsOf(size, context);
  return Concat(x, ',', y, ',', z);
}

std::string SpellAttributes(const clang::FunctionDecl& kernel) {
  const clang::ASTContext& context = kernel.getASTContext();
  std::string text;
  for (const clang::Attr* attribute : kernel.attrs()) {
    std::string arguments;
    if (const auto* size = llvm::dyn_cast<clang::ReqdWorkGroupSizeAttr>(attribute)) {
      arguments = SpellSize(*size, context);
    } else if (const auto* hint = llvm::dyn_cast<clang::WorkGroupSizeHintAttr>(attribute)) {
      arguments = SpellSize(*hint, context);
    } else if (const auto* vector = llvm::dyn_cast<clang::VecTypeHintAttr>(attribute)) {
      arguments = NameOf(vector->getTypeHint(), context);
    } else if (const auto* lanes =
                   llvm::dyn_cast<clang::OpenCLIntelReqdSubGroupSizeAttr>(attribute)) {
      arguments = Concat(lanes->getSubGroupSize());
    } else {
      continue;
    }
    Append(text, text.empty() ? "" : " ", attribute->getSpelling(), '(', arguments, ')');
  }
  return text;
}

}  // namespace

std::vector<KernelDeclaration> DescribeKernels(const Linker& linker) {
  std::vector<KernelDeclaration> kernels;
  for (const clang::FunctionDecl* function : linker.functions()) {
    if (!IsKernel(*function)) continue;
    kernels.push_back({function->getNameAsString(), SpellAttributes(*function)});
    for (const clang::ParmVarDecl* parameter : function->parameters()) {
      kernels.back().parameters.push_back(DescribeParameter(*parameter));
    }
  }
  return kernels;
}

}  // namespace refract::opencl
