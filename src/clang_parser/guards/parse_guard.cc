#include "clang_parser/guards/parse_guard.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>
#include <llvm/Support/ProgramStack.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>

#include "base/limits.h"
#include "base/work.h"
#include "clang_parser/guards/brake.h"
#include "clang_parser/guards/builtin_overloads.h"
#include "clang_parser/guards/constant_chains.h"
#include "clang_parser/guards/crash_guard.h"
#include "clang_parser/guards/designator_guard.h"
#include "clang_parser/guards/nesting.h"
#include "clang_parser/guards/preprocessor_guard.h"
#include "clang_parser/guards/read_ahead.h"
#include "platform/large_stack.h"

namespace refract {
namespace {

namespace tok = clang::tok;
using clang::Token;
using llvm::dyn_cast;

// Measures how deeply a type nests and how many parts it has, which bound the stack and the time of
// a recursive walk over the type. A pointer to a struct does not count the struct's members.
class TypeMeter {
 public:
  struct Extent {
    uint64_t depth = 0;
    uint64_t parts = 1;  // An array counts as one of its elements.
  };

  Extent Measure(const clang::Type* type) {
    bool is_pointee = false;
    for (uint64_t depth = 0;; ++depth) {
      type = WithoutSpelling(type);
      is_pointee = is_pointee || llvm::isa<clang::PointerType>(type);
      if (const clang::Type* inner = Inner(*type)) {
        type = inner;
      } else if (const auto* vector = dyn_cast<clang::VectorType>(type)) {
        return {depth, vector->getNumElements()};
      } else if (const auto* record = dyn_cast<clang::RecordType>(type); record && !is_pointee) {
        const Extent extent = Measure(*record->getDecl());
        return {depth + extent.depth, extent.parts};
      } else {
        return {depth};
      }
    }
  }

  Extent Measure(const clang::RecordDecl& declaration) {
    const clang::RecordDecl* record = declaration.getDefinition();
    if (record == nullptr || !record->isCompleteDefinition()) return {};
    if (const auto [known, added] = records_.try_emplace(record); !added) return known->second;
    Extent whole = {.depth = 1, .parts = 0};
    for (const clang::FieldDecl* field : record->fields()) {
      const Extent member = Measure(field->getType().getTypePtr());
      whole = {std::max(whole.depth, member.depth + 1), whole.parts + member.parts};
    }
    whole.parts = std::clamp<uint64_t>(whole.parts, 1, UINT32_MAX);
    return records_[record] = whole;
  }

 private:
  static const clang::Type* Desugar(const clang::Type& type) {
    return type.getLocallyUnqualifiedSingleStepDesugaredType().getTypePtr();
  }

  static bool IsAlias(const clang::Type& type) {
    return llvm::isa<clang::TypedefType, clang::TypeOfType, clang::TypeOfExprType>(type);
  }

  static const clang::Type* WithoutSpelling(const clang::Type* type) {
    while (!IsAlias(*type) && Desugar(*type) != type) type = Desugar(*type);
    return type;
  }

  static const clang::Type* Inner(const clang::Type& type) {
    if (const auto* array = dyn_cast<clang::ArrayType>(&type)) {
      return array->getElementType().getTypePtr();
    }
    if (const auto* pointer = dyn_cast<clang::PointerType>(&type)) {
      return pointer->getPointeeType().getTypePtr();
    }
    return Desugar(type) != &type ? Desugar(type) : nullptr;
  }

  llvm::DenseMap<const clang::RecordDecl*, Extent> records_;
};

// Clang spends about as long on a token as Refract does on this many units of its own work.
constexpr uint64_t kWorkPerToken = 16;

class TokenGuard {
 public:
  explicit TokenGuard(clang::CompilerInstance& compiler)
      : compiler_(compiler),
        preprocessor_(compiler.getPreprocessor()),
        brake_(compiler.getDiagnostics()),
        read_ahead_(preprocessor_, brake_),
        crashes_(brake_),
        designators_(preprocessor_, brake_),
        overloads_(preprocessor_, brake_) {
    auto callbacks = std::make_unique<PreprocessorGuard>(preprocessor_, brake_);
    directives_ = callbacks.get();
    preprocessor_.addPPCallbacks(std::move(callbacks));
  }

  void Watch(Token& token) {
    // TranslationUnit reports the interruption itself, once Clang's frames are off the stack.
    if (!TrySpendWork(kWorkPerToken)) {
      brake_.Pull(DiagnosticCode::kCancelled, token.getLocation(), "the parse was interrupted");
    }
    static_assert(clang_limits::kMaxStackBytes <= platform::kLargeStackBytes / 2);
    brake_.Limit(stack_start_ - std::min(stack_start_, llvm::getStackPointer()),
                 clang_limits::kMaxStackBytes, token.getLocation(),
                 "nesting takes more bytes of stack");
    // Clang counts only the tokens that leave the preprocessor. If the count has not changed, this
    // token belongs to a directive or to a macro's argument.
    if (std::exchange(tokens_, preprocessor_.getTokenCount()) == preprocessor_.getTokenCount()) {
      directives_->Watch(token);
      return;
    }
    brake_.Limit(read_ahead_.source_length(), clang_limits::kMaxTokens, token.getLocation(),
                 "the source expands to more tokens");
    if (read_ahead_.is_reading()) return;
    if (!brake_.is_on()) read_ahead_.Watch(token);
    if (!brake_.is_on()) Check(token);
    if (!brake_.is_on()) return;
    const clang::SourceManager& sources = preprocessor_.getSourceManager();
    token.setLocation(sources.getLocForEndOfFile(sources.getMainFileID()));
    ReplaceToken(token, tok::eof);
  }

 private:
  void Check(Token& token) {
    const clang::SourceLocation place = token.getLocation();
    const bool names_tag =
        std::exchange(follows_tag_, token.isOneOf(tok::kw_struct, tok::kw_union));
    nesting_.Add(token.getKind());
    brake_.Limit(compiler_.getASTContext().getAllocator().getBytesAllocated(),
                 clang_limits::kMaxSyntaxBytes, place, "the syntax tree takes more bytes");
    if (token.is(tok::numeric_constant)) {  // Clang reads a float's digits in quadratic time.
      brake_.Limit(token.getLength(), clang_limits::kMaxNumberBytes, place,
                   "this number has more characters");
    }
    brake_.Limit(nesting_.bracket_depth(), clang_limits::kMaxBracketDepth, place,
                 "brackets nest deeper");
    brake_.Limit(nesting_.expression_depth(), clang_limits::kMaxExpressionDepth, place,
                 "operators or labels nest deeper");
    brake_.Limit(nesting_.dimensions(), clang_limits::kMaxTypeDepth, place,
                 "this array has more dimensions");

    clang::Sema& sema = compiler_.getSema();
    // An `if`, a loop or a switch is one scope, and its body is another.
    brake_.Limit(sema.getCurScope() != nullptr ? sema.getCurScope()->getDepth() / 2 : 0,
                 clang_limits::kMaxStatementDepth, place,
                 "statements, with each 'else if' as a level, nest deeper");
    if (token.is(tok::identifier)) CheckName(token, names_tag, sema.IdResolver);
    crashes_.Watch(token, nesting_.bracket_depth(), sema);
    if (!compiler_.getLangOpts().OpenCL) return;
    overloads_.Watch(token, sema);
    designators_.Watch(token, nesting_, sema.IdResolver);
  }

  // Measures the type of whatever the name refers to. A type can only grow by mentioning an earlier
  // one, which is measured at that mention, so the measuring itself never recurses deeply.
  void CheckName(const Token& name, bool names_tag, clang::IdentifierResolver& names) {
    const auto found =
        std::find_if(names.begin(name.getIdentifierInfo()), names.end(), [&](clang::Decl* entity) {
          return compiler_.getLangOpts().CPlusPlus ||
                 llvm::isa<clang::TagDecl>(entity) == names_tag;
        });
    if (found == names.end()) return;
    TypeMeter::Extent extent;
    if (auto* variable = dyn_cast<clang::VarDecl>(*found)) {
      extent = types_.Measure(variable->getType().getTypePtr());
      if (compiler_.getLangOpts().OpenCL) constants_.Cut(*variable);
    } else if (const auto* alias = dyn_cast<clang::TypedefNameDecl>(*found)) {
      extent = types_.Measure(alias->getUnderlyingType().getTypePtr());
    } else if (const auto* record = dyn_cast<clang::RecordDecl>(*found)) {
      extent = types_.Measure(*record);
    }
    brake_.Limit(extent.depth, clang_limits::kMaxTypeDepth, name.getLocation(),
                 "this type, with each typedef as a level, nests deeper");
    brake_.Limit(extent.parts, clang_limits::kMaxTypeParts, name.getLocation(),
                 "this type has more members, counting theirs,");
  }

  clang::CompilerInstance& compiler_;
  clang::Preprocessor& preprocessor_;
  const uintptr_t stack_start_ = llvm::getStackPointer();
  Brake brake_;
  PreprocessorGuard* directives_;
  ReadAhead read_ahead_;
  CrashGuard crashes_;
  DesignatorGuard designators_;
  BuiltinOverloads overloads_;
  ConstantChains constants_;
  Nesting nesting_;
  TypeMeter types_;
  unsigned tokens_ = 0;
  bool follows_tag_ = false;
};

}  // namespace

void GuardParse(clang::CompilerInstance& compiler) {
  compiler.getPreprocessor().setPreprocessToken(true);
  // Clang passes the watcher the very Token that its caller will read, so a guard can change the
  // input by changing that token.
  compiler.getPreprocessor().setTokenWatcher(
      [guard = std::make_unique<TokenGuard>(compiler)](const Token& token) {
        guard->Watch(const_cast<Token&>(token));
      });
}

}  // namespace refract
