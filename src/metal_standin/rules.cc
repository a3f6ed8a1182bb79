#include "metal_standin/rules.h"

#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>

#include "base/concat.h"

namespace refract::metal {

void Reporter::Error(clang::SourceRange range, const std::string& message) {
  if (!reported_.insert(range.getBegin()).second) return;
  engine_.Report(range.getBegin(), engine_.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0"))
      << message << range;
}

bool IsInLibrary(const clang::Decl& declaration) {
  return declaration.getASTContext().getSourceManager().isInSystemHeader(declaration.getLocation());
}

const clang::AnnotateAttr* FindAnnotation(const clang::Decl& declaration, std::string_view name) {
  for (const clang::AnnotateAttr* annotation : declaration.specific_attrs<clang::AnnotateAttr>()) {
    if (std::string_view(annotation->getAnnotation()) == name) return annotation;
  }
  return nullptr;
}

const clang::Expr* ArgumentOf(const clang::AnnotateAttr& annotation) {
  return annotation.args_size() == 0 ? nullptr : (*annotation.args_begin())->IgnoreParenImpCasts();
}

std::string_view WordOf(const clang::AnnotateAttr& annotation) {
  const auto* word = clang::dyn_cast_or_null<clang::StringLiteral>(ArgumentOf(annotation));
  return word != nullptr ? word->getString() : "";
}

std::string_view StageOf(const clang::FunctionDecl& function) {
  for (const std::string_view stage : {"kernel", "vertex", "fragment"}) {
    if (FindAnnotation(function, stage) != nullptr) return stage;
  }
  return "";
}

const clang::CXXRecordDecl* AsLibraryClass(clang::QualType type, std::string_view name) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  const bool matches =
      record != nullptr && IsInLibrary(*record) && std::string_view(record->getName()) == name;
  return matches ? record : nullptr;
}

bool IsUnpackedVector(clang::QualType type) {
  return AsLibraryClass(type, "Vector") != nullptr && !ValueTypeName(type).empty();
}

std::string ValueTypeName(clang::QualType type) {
  using Instance = clang::ClassTemplateSpecializationDecl;
  if (const auto* vector = clang::dyn_cast_or_null<Instance>(AsLibraryClass(type, "Vector"))) {
    const clang::TemplateArgumentList& arguments = vector->getTemplateArgs();
    if (arguments[2].getAsIntegral() != 0) return "";
    return Concat(ValueTypeName(arguments[0].getAsType()),
                  arguments[1].getAsIntegral().getExtValue());
  }
  static constexpr std::pair<clang::BuiltinType::Kind, std::string_view> kNames[] = {
      {clang::BuiltinType::Bool, "bool"},    {clang::BuiltinType::Char_S, "char"},
      {clang::BuiltinType::SChar, "char"},   {clang::BuiltinType::UChar, "uchar"},
      {clang::BuiltinType::Short, "short"},  {clang::BuiltinType::UShort, "ushort"},
      {clang::BuiltinType::Int, "int"},      {clang::BuiltinType::UInt, "uint"},
      {clang::BuiltinType::Long, "long"},    {clang::BuiltinType::ULong, "ulong"},
      {clang::BuiltinType::Float16, "half"}, {clang::BuiltinType::Float, "float"},
  };
  for (const auto& [kind, name] : kNames) {
    if (type->isSpecificBuiltinType(kind)) return std::string(name);
  }
  return "";
}

std::string_view NameOf(clang::LangAS space) {
  switch (space) {
    case clang::LangAS::opencl_global:
      return "device";
    case clang::LangAS::opencl_constant:
      return "constant";
    case clang::LangAS::opencl_local:
      return "threadgroup";
    default:
      return "thread";
  }
}

}  // namespace refract::metal
