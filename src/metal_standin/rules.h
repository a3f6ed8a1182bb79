// These rules report what Apple's compiler rejects but Clang's C++ accepts. They run on a program
// that has parsed without errors.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>

#include <set>
#include <string>
#include <string_view>

#include "metal_standin/dialect.h"

namespace refract::metal {

// Reports errors through Clang. It never throws, because exceptions cannot unwind through Clang.
class Reporter {
 public:
  explicit Reporter(clang::ASTContext& context) : engine_(context.getDiagnostics()) {}

  // A template or a struct may be checked many times, but each place is reported once.
  void Error(clang::SourceRange range, const std::string& message);

 private:
  clang::DiagnosticsEngine& engine_;
  std::set<clang::SourceLocation> reported_;
};

// Checks address spaces, variables, and the parts of C++ that Metal lacks.
void CheckLanguageRules(clang::ASTContext& context, const ThreadMarks& thread_marks,
                        uint32_t version, Reporter& reporter);

// These check the inputs, outputs and calls of kernels, vertex functions and fragment functions.
void CheckEntryPoints(clang::ASTContext& context, uint32_t version, Reporter& reporter);
void CheckSignature(const clang::FunctionDecl& entry_point, Reporter& reporter);
void CheckResources(const clang::FunctionDecl& entry_point, Reporter& reporter);

// The rest of this file is helpers that the rules share.

bool IsInLibrary(const clang::Decl& declaration);

// Returns the annotation that a Metal attribute was translated to, or null.
const clang::AnnotateAttr* FindAnnotation(const clang::Decl& declaration, std::string_view name);
// Returns the annotation's first argument, or null.
const clang::Expr* ArgumentOf(const clang::AnnotateAttr& annotation);
// Returns the text of that argument if it is a word, as in [[depth(any)]], and otherwise "".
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
