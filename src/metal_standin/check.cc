#include "metal_standin/check.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTDiagnostic.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Parse/Parser.h>
#include <clang/Sema/EnterExpressionEvaluationContext.h>

#include "base/concat.h"
#include "clang_parser/translation_unit.h"
#include "metal_standin/dialect.h"
#include "metal_standin/library.h"
#include "metal_standin/rules.h"

namespace refract::metal {
namespace {

using clang::LangAS;

// A Clang target that has Metal's scalar types and address spaces. It describes no real machine,
// because we never generate code for it.
class MetalTarget : public clang::TargetInfo {
 public:
  explicit MetalTarget(clang::TargetOptions& options) : TargetInfo(llvm::Triple(options.Triple)) {
    PointerWidth = PointerAlign = LongWidth = LongAlign = 64;
    HasFloat16 = HasFastHalfType = true;
    resetDataLayout("e-i64:64");
  }

  // We use Clang's default address space for `thread`, and declare it a superset of the others.
  // That lets structs and vectors be copied from any space. It also lets Clang accept conversions
  // between spaces, so language_rules.cc refuses those that a program makes.
  //
  // A method marked `thread` uses opencl_private instead. Clang lets an object in the default space
  // call any method, and picks the overload with the narrowest space.
  bool isAddressSpaceSupersetOf(LangAS outer, LangAS inner) const override {
    return outer == inner || outer == LangAS::Default || inner == LangAS::opencl_private;
  }

  void getTargetDefines(const clang::LangOptions&, clang::MacroBuilder&) const override {}
  llvm::SmallVector<clang::Builtin::InfosShard> getTargetBuiltins() const override { return {}; }
  BuiltinVaListKind getBuiltinVaListKind() const override { return VoidPtrBuiltinVaList; }
  bool validateAsmConstraint(const char*&, ConstraintInfo&) const override { return false; }
  std::string_view getClobbers() const override { return ""; }
  llvm::ArrayRef<const char*> getGCCRegNames() const override { return {}; }
  llvm::ArrayRef<GCCRegAlias> getGCCRegAliases() const override { return {}; }
};

// Prints the types in Clang's messages with Metal's keywords, such as `device` for `__global`.
void FormatArgument(clang::DiagnosticsEngine::ArgumentKind kind, intptr_t value,
                    llvm::StringRef modifier, llvm::StringRef argument,
                    llvm::ArrayRef<clang::DiagnosticsEngine::ArgumentValue> previous,
                    llvm::SmallVectorImpl<char>& out, void* context,
                    llvm::ArrayRef<intptr_t> types) {
  static constexpr std::pair<std::string_view, std::string_view> kWords[] = {
      {"__global", "device"},  {"__local", "threadgroup"},  {"__constant", "constant"},
      {"__private", "thread"}, {"_Float16", "half"},        {"__metal::vectors::Vector", "vec"},
      {"Vector<", "vec<"},     {"__metal::textures::", ""},
  };
  llvm::SmallString<128> formatted;
  clang::FormatASTNodeDiagnosticArgument(kind, value, modifier, argument, previous, formatted,
                                         context, types);
  std::string text(formatted);
  for (const auto& [clangs, metals] : kWords) {
    for (size_t at = 0; (at = text.find(clangs, at)) != text.npos; at += metals.size()) {
      text.replace(at, clangs.size(), metals);
    }
  }
  out.append(text.begin(), text.end());
}

class LibraryBodySkipper : public clang::ASTConsumer {
 public:
  bool shouldSkipFunctionBody(clang::Decl* function) override { return IsInLibrary(*function); }
};

class CheckAction : public clang::ASTFrontendAction {
 public:
  explicit CheckAction(uint32_t version) : version_(version) {}

 private:
  bool BeginInvocation(clang::CompilerInstance& compiler) override {
    compiler.setTarget(new MetalTarget(compiler.getTargetOpts()));
    return true;
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance&,
                                                        llvm::StringRef) override {
    return std::make_unique<LibraryBodySkipper>();
  }

  void ExecuteAction() override {
    clang::CompilerInstance& compiler = getCompilerInstance();
    clang::ASTContext& context = compiler.getASTContext();

    // This option gives methods address spaces. We set it after the keywords have been chosen, so
    // it does not bring in OpenCL's. OpenCL's restrictions depend on a different option.
    compiler.getLangOpts().OpenCLCPlusPlus = true;
    compiler.createSema(clang::TU_Complete, /*CompletionConsumer=*/nullptr);
    compiler.getDiagnostics().SetArgToStringFn(FormatArgument, &context);

    clang::Parser parser(compiler.getPreprocessor(), compiler.getSema(),
                         /*SkipFunctionBodies=*/true);
    const ThreadMarks thread_marks = TranslateDialect(compiler.getPreprocessor(), version_);
    if (compiler.getDiagnostics().hasErrorOccurred()) return;
    Parse(parser);
    if (compiler.getDiagnostics().hasErrorOccurred()) return;

    Reporter reporter(context);
    CheckLanguageRules(context, thread_marks, version_, reporter);
    CheckEntryPoints(context, version_, reporter);
  }

  // We drive the parser ourselves, because clang::ParseAST would run the preprocessor again.
  static void Parse(clang::Parser& parser) {
    parser.Initialize();
    const clang::EnterExpressionEvaluationContext evaluated(
        parser.getActions(), clang::Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
    clang::Parser::DeclGroupPtrTy declarations;
    clang::Sema::ModuleImportState imports{};
    bool at_end = parser.ParseFirstTopLevelDecl(declarations, imports);
    while (!at_end) at_end = parser.ParseTopLevelDecl(declarations, imports);
  }

  uint32_t version_;
};

std::vector<std::string> ClangArguments(const Options& options) {
  std::vector<std::string> arguments = {
      "-xc++",
      "-std=c++17",
      "-triple=x86_64-unknown-unknown",
      "-undef",
      "-fdeclspec",
      "-fno-rtti",
      "-fno-builtin",
      "-fno-spell-checking",
      "-cl-single-precision-constant",
      "-fshow-overloads=best",
      "-include",
      "metal_types",
      "-Werror=vla",
      "-Werror=zero-length-array",
      "-Wno-duplicate-decl-specifier",  // `constant` is translated with a `const` of its own.
      "-Wno-elaborated-enum-base",      // NS_ENUM needs it, in headers shared with host code.
      "-D__METAL__",
      "-D__METAL_MACOS__",
      Concat("-D__METAL_VERSION__=", options.msl_version)};
  for (const std::string& option : options.opencl_options) {
    // The API has already read -w and -Werror into Options::warnings.
    if (!option.starts_with("-cl-") && option != "-w" && option != "-Werror")
      arguments.push_back(option);
  }
  return arguments;
}

}  // namespace

Status Check(const Source& source, const Options& options, Diagnostics& diagnostics) {
  CheckAction action(options.msl_version);
  return TranslationUnit({.source = source,
                          .arguments = ClangArguments(options),
                          .system_headers = MetalHeaders(),
                          .action = &action,
                          .read_file = options.read_file,
                          .warnings = options.warnings},
                         diagnostics)
      .status();
}

}  // namespace refract::metal
