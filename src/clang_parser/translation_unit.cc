#include "clang_parser/translation_unit.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Basic/Diagnostic.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/Lexer.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Parse/ParseAST.h>

#include "base/concat.h"
#include "base/encoding.h"
#include "base/limits.h"
#include "base/work.h"
#include "clang_parser/classification.h"
#include "clang_parser/file_system.h"
#include "clang_parser/guards/parse_guard.h"
#include "clang_parser/open_conditions.h"

namespace refract {
namespace {

struct Message {
  Severity severity;
  clang::SourceRange range;
  std::string text;
  Classification kind;
};

// Returns the range that the diagnostic highlights, if one starts at the diagnostic's location.
// Otherwise returns just that location.
clang::SourceRange MarkedRange(const clang::Diagnostic& diagnostic) {
  for (const clang::CharSourceRange& range : diagnostic.getRanges()) {
    if (range.isTokenRange() && range.getBegin() == diagnostic.getLocation()) {
      return range.getAsRange();
    }
  }
  return diagnostic.getLocation();
}

// Clang warns about the pragma of an extension that needs none, or that it offers only in later
// versions of the language. A source cannot know that, and may be built with -Werror.
bool ObjectsToOfferedExtension(const clang::Diagnostic& diagnostic) {
  return (diagnostic.getID() == clang::diag::warn_pragma_unknown_extension ||
          diagnostic.getID() == clang::diag::warn_pragma_unsupported_extension) &&
         diagnostic.getArgIdentifier(0)->hasMacroDefinition();
}

class MessageCollector : public clang::DiagnosticConsumer {
 public:
  explicit MessageCollector(FeatureSet features) : features_(features) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) override {
    if (ObjectsToOfferedExtension(diagnostic)) return;
    DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
    Severity severity = Severity::kNote;
    if (level == clang::DiagnosticsEngine::Warning) severity = Severity::kWarning;
    if (level >= clang::DiagnosticsEngine::Error) severity = Severity::kError;
    notes_ = severity == Severity::kNote ? notes_ + 1 : 0;
    if (severity == Severity::kWarning && getNumWarnings() > clang_limits::kMaxWarnings) {
      notes_ = clang_limits::kMaxNotes;
      if (getNumWarnings() > clang_limits::kMaxWarnings + 1) return;
      messages_.push_back(
          {severity,
           diagnostic.getLocation(),
           Concat("warnings past the limit of ", clang_limits::kMaxWarnings, " are not shown"),
           {DiagnosticCode::kLimit}});
    } else if (notes_ <= clang_limits::kMaxNotes) {
      llvm::SmallString<128> text;
      diagnostic.FormatDiagnostic(text);
      messages_.push_back({severity, MarkedRange(diagnostic), std::string(text),
                           Classify(diagnostic, features_, conditions_)});
    }
  }

  const std::vector<Message>& messages() const { return messages_; }

  void WatchConditions(clang::Preprocessor& preprocessor) {
    preprocessor.addPPCallbacks(std::make_unique<OpenConditions>(preprocessor, conditions_));
  }

 private:
  FeatureSet features_;
  std::vector<std::string> conditions_;
  std::vector<Message> messages_;
  uint64_t notes_ = 0;  // How many notes follow the latest error or warning.
};

// Parses without Clang's own syntax-only action. That action assumes a stack of 8 MB, and moves to
// a new thread when it gets near that depth, although our stack is larger.
class PlainParse : public clang::ASTFrontendAction {
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance&,
                                                        llvm::StringRef) override {
    return std::make_unique<clang::ASTConsumer>();
  }

  void ExecuteAction() override {
    getCompilerInstance().createSema(clang::TU_Complete, /*CompletionConsumer=*/nullptr);
    clang::ParseAST(getCompilerInstance().getSema());
  }
};

bool ParseArguments(const std::vector<std::string>& arguments, clang::CompilerInvocation& out,
                    MessageCollector& collector) {
  // -fno-caret-diagnostics also stops Clang from printing "N errors generated" to standard error.
  std::vector<const char*> words = {"-fsyntax-only",
                                    "-disable-pragma-debug-crash",
                                    "-fno-caret-diagnostics",
                                    "-source-date-epoch",  // Fixes __DATE__ and __TIME__.
                                    "0",
                                    "-nostdsysteminc",
                                    "-nobuiltininc",
                                    "-internal-isystem",
                                    kSystemFolder.data()};
  for (const std::string& argument : arguments) words.push_back(argument.c_str());
  clang::DiagnosticOptions options;
  clang::DiagnosticsEngine engine(llvm::makeIntrusiveRefCnt<clang::DiagnosticIDs>(), options,
                                  &collector, /*ShouldOwnClient=*/false);
  return clang::CompilerInvocation::CreateFromArgs(out, words, engine);
}

void SetInput(clang::CompilerInvocation& invocation, const Source& source) {
  // Clang would take "-" to mean that it should read standard input.
  const std::string_view name =
      source.name.empty() || source.name == "-" ? "<source>" : source.name;
  const std::string_view text = WithoutMarkOrTerminator(source.text);
  clang::FrontendOptions& frontend = invocation.getFrontendOpts();
  frontend.Inputs = {clang::FrontendInputFile(name, frontend.DashX)};
  invocation.getPreprocessorOpts().addRemappedFile(
      name, llvm::MemoryBuffer::getMemBufferCopy(text, name).release());
  // Name our forced includes by their full paths, or Clang would search the user's folders first.
  for (std::string& header : invocation.getPreprocessorOpts().Includes) {
    header = Concat(kSystemFolder, '/', header);
  }
}

// OpenCL reserves `long long` for 128 bits, but programs write 1ULL and mean 64. Call this after
// the preprocessor is created, because creating it resets the width.
void NarrowLongLong(clang::TargetInfo& target) {
  target.LongLongWidth = target.LongWidth;
  target.LongLongAlign = target.LongAlign;
}

}  // namespace

struct TranslationUnit::State {
  explicit State(FeatureSet features) : collector(features) {}
  ~State() {
    if (begun != nullptr) begun->EndSourceFile();
  }

  MessageCollector collector;
  clang::CompilerInstance compiler;
  PlainParse plain_parse;
  clang::FrontendAction* begun = nullptr;
  clang::LangOptions token_rules;
  llvm::DenseMap<clang::FileID, uint32_t> bases;  // SourceFile::base of each file added so far.
};

TranslationUnit::TranslationUnit(const ClangInvocation& invocation, Diagnostics& diagnostics)
    : sources_(diagnostics.sources()), state_(std::make_unique<State>(invocation.features)) {
  status_ = Parse(invocation);
  SpendWork(1);  // Throws if the guards stopped the parse for the budget or a cancellation.
  // Clang crashes when it measures OpenCL's reserved "^^" token, because it tries to report the
  // token again. SpanOf therefore measures tokens with OpenCL's rules turned off.
  state_->token_rules = state_->compiler.getLangOpts();
  state_->token_rules.OpenCL = 0;
  for (const Message& message : state_->collector.messages()) {
    if (message.severity == Severity::kNote) {
      diagnostics.Note(SpanOf(message.range), message.text);
    } else {
      diagnostics.Add(message.severity, message.kind.code, SpanOf(message.range), message.text,
                      message.kind.detail);
    }
  }
}

TranslationUnit::~TranslationUnit() = default;

Status TranslationUnit::Parse(const ClangInvocation& invocation) {
  clang::CompilerInstance& compiler = state_->compiler;
  if (!ParseArguments(invocation.arguments, compiler.getInvocation(), state_->collector)) {
    return Status::kInvalidOptions;
  }
  compiler.getDiagnosticOpts().IgnoreWarnings = invocation.warnings == Warnings::kOff;
  if (invocation.warnings == Warnings::kAsErrors) {
    compiler.getDiagnosticOpts().Warnings.emplace_back("error");
  }
  compiler.getDiagnosticOpts().ErrorLimit = clang_limits::kMaxErrors;
  compiler.getLangOpts().BracketDepth = UINT16_MAX;  // GuardParse limits the depth instead.
  SetInput(compiler.getInvocation(), invocation.source);
  compiler.setVirtualFileSystem(CreateFileSystem(invocation, headers_));
  compiler.createDiagnostics(&state_->collector, /*ShouldOwnClient=*/false);
  if (!compiler.createTarget()) return Status::kInvalidOptions;

  clang::FrontendAction& action =
      invocation.action != nullptr ? *invocation.action : state_->plain_parse;
  if (!action.BeginSourceFile(compiler, compiler.getFrontendOpts().Inputs[0])) {
    return Status::kRejected;
  }
  state_->begun = &action;
  if (compiler.getLangOpts().OpenCL) NarrowLongLong(compiler.getTarget());
  GuardParse(compiler);
  state_->collector.WatchConditions(compiler.getPreprocessor());
  llvm::consumeError(action.Execute());
  return state_->collector.getNumErrors() == 0 ? Status::kOk : Status::kRejected;
}

clang::ASTContext& TranslationUnit::context() const { return state_->compiler.getASTContext(); }

Span TranslationUnit::SpanOf(clang::SourceRange range) {
  if (range.isInvalid()) return {};
  const clang::SourceManager& manager = state_->compiler.getSourceManager();
  const auto [file, begin] = manager.getDecomposedLoc(manager.getFileLoc(range.getBegin()));
  uint32_t& base = state_->bases[file];
  if (base == 0) {
    const llvm::MemoryBufferRef buffer = manager.getBufferOrFake(file);
    const clang::OptionalFileEntryRef entry = manager.getFileEntryRefForID(file);
    const llvm::StringRef name = entry ? entry->getName() : buffer.getBufferIdentifier();
    base = sources_.Add(name.str(), buffer.getBuffer().str()).base;
  }

  clang::SourceLocation last = manager.getFileLoc(range.getEnd());
  if (manager.getFileID(last) != file || manager.getFileOffset(last) < begin) {
    last = manager.getComposedLoc(file, begin);
  }
  const uint32_t length = clang::Lexer::MeasureTokenLength(last, manager, state_->token_rules);
  return {base + begin, base + manager.getFileOffset(last) + length};
}

}  // namespace refract
