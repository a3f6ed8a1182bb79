// What Apple's compiler rejects and Clang's C++ accepts. The rules run on a program that has parsed
// without errors.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>

#include <set>
#include <string>
#include <string_view>

#include "metal_standin/dialect.h"

namespace refract::metal {

// Reports through Clang, which cannot be unwound, so it never throws.
class Reporter {
 public:
  explicit Reporter(clang::ASTContext& context) : engine_(context.getDiagnostics()) {}

  // A template or a struct may be checked many times, but each place is reported once.
  void Error(clang::SourceRange range, const std::string& message);

 private:
  clang::DiagnosticsEngine& engine_;
  std::set<clang::SourceLocation> reported_;
};

// Address spaces, variables, and the parts of C++ that Metal lacks.
void CheckLanguageRules(clang::ASTContext& context, const ThreadMarks& thread_marks,
                        uint32_t version, Reporter& reporter);

// The inputs, outputs and calls of kernels, vertex functions and fragment functions.
void CheckEntryPoints(clang::ASTContext& context, uint32_t version, Reporter& reporter);
void CheckSignature(const clang::FunctionDecl& entry_point, Reporter& reporter);
void CheckResources(const clang::FunctionDecl& entry_point, Reporter& reporter);

// What those need to know.

bool IsInLibrary(const clang::Decl& declaration);

// The annotation that stands for a Metal attribute, or null.
const clang::AnnotateAttr* FindAnnotation(const clang::Decl& declaration, std::string_view name);
// Its first argument, or null.
const clang::Expr* ArgumentOf(const clang::AnnotateAttr& annotation);
// That argument's text, if it is a word.
std::string_view WordOf(const clang::AnnotateAttr& annotation);

// "kernel", "vertex" or "fragment" for an entry point, and empty for any other function.
std::string_view StageOf(const clang::FunctionDecl& function);

// The type's class, if it is the library's class of that name.
const clang::CXXRecordDecl* AsLibraryClass(clang::QualType type, std::string_view name);

bool IsUnpackedVector(clang::QualType type);

// The name that Metal gives a scalar or an unpacked vector, such as "uint3". Empty for other types.
std::string ValueTypeName(clang::QualType type);

// Metal's keyword for a space.
std::string_view NameOf(clang::LangAS space);

}  // namespace refract::metal
