// A recursive-descent parser, which builds the tree in ast.h from the tokens of lexer.h. It also
// resolves local names. The names that remain tell the checker what each module-scope declaration
// depends on.
//
// For WESL it has two more uses. Survey checks the syntax of a whole module, under no particular
// conditions, and returns its outline. The linker then hands another parser the declarations that a
// variant needs, one by one, as tokens of plain WGSL.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"
#include "base/small_vector.h"
#include "base/source_set.h"
#include "frontend/wgsl/syntax/ast.h"
#include "frontend/wgsl/syntax/lexer.h"
#include "frontend/wgsl/syntax/outline.h"
#include "frontend/wgsl/syntax/scopes.h"

namespace refract::wgsl {

// The things that attributes apply to.
enum class Place : uint8_t {
  kGlobalVar,
  kOverrideDeclaration,
  kMember,
  kParameter,
  kResult,
  kFunction,
  kCompoundStatement,
  kElsewhere
};

// What the linker knows about the module of the declaration that is being parsed.
class ModuleScope {
 public:
  // Maps a name that is not local to the name of the same thing in the linked program.
  virtual Name Resolve(const Token& token) = 0;
  // Whether the name means something there other than a builtin function. It reports no error.
  virtual bool Binds(Name name) = 0;

 protected:
  ~ModuleScope() = default;
};

class Parser {
 public:
  Parser(const SourceFile& file, Syntax syntax, Names& names, Diagnostics& diagnostics);

  // The result of either is complete only if there were no errors.
  Ast ParseModule();
  Outline Survey();

  // Makes a parser for linking. Each list of tokens that it is given ends with kEnd.
  Parser(ModuleScope& module_scope, Names& names, Diagnostics& diagnostics);
  // Returns the module's filters, which start as `outer`.
  Filters LinkDirectives(const SourceFile& file, std::vector<Token> tokens, Filters outer);
  // Returns nothing after an error.
  DeclarationId LinkDeclaration(const SourceFile& file, std::vector<Token> tokens, Filters filters);
  Ast FinishLinking();

 private:
  // Thrown after an error is reported, to skip to the next statement or declaration.
  struct SyntaxError {};

  struct FilterRule {
    FilterSeverity severity = FilterSeverity::kError;
    Name name, suffix;  // name.suffix
    Span span;
  };

  // Attributes that have been parsed before we know what they apply to.
  struct Attributes {
    List<Attribute> list;
    SmallVector<FilterRule, 1> filters;
  };

  // The parts of a module of WESL, in their order.
  enum class Section : uint8_t { kImports, kDirectives, kDeclarations };

  // What stands before a node of WESL.
  struct Prefix {
    uint32_t first_token = 0;
    ConditionalId conditional;
    ItemKind kind = ItemKind::kOther;  // As far as the attributes tell.
    ImportFilters filters;
    bool has_attributes = false;  // Some are WGSL's own.
  };

  // Tokens and errors: parser.cc.
  void Start(const SourceFile& file, std::vector<Token> tokens);
  DeclarationId AddDeclaration();
  bool At(TokenKind kind) const { return token_->kind == kind; }
  bool Accept(TokenKind kind) {
    if (!At(kind)) return false;
    ++token_;
    return true;
  }
  void Expect(TokenKind kind) {
    if (!Accept(kind)) FailExpectedToken(kind);
  }
  const Token& ExpectName(std::string_view what);
  // Consumes the next token, which must be one of `words`, and returns its index there.
  size_t ExpectOneOf(std::string_view what, std::span<const std::string_view> words);
  Span SpanFrom(const Token* first) const { return Join(first->span, token_[-1].span); }
  [[noreturn]] void Fail(Span span, std::string_view message);
  [[noreturn]] void FailExpected(std::string_view what);
  [[noreturn]] void FailExpectedToken(TokenKind kind);
  void SkipStatement(const Token* first);
  void SkipDeclaration(const Token* first);

  // parse_attributes.cc.
  bool ParseDirective(std::vector<FilterRule>& filters);
  Attributes ParseAttributes();
  Attribute ParseAttribute(Attributes& attributes);
  FilterRule ParseFilterRule();
  List<Attribute> Attach(const Attributes& attributes, Place place);
  void ApplyFilters(std::span<const FilterRule> rules, uint32_t begin, bool may_repeat);
  // Runs `parse` with the attributes' filters in force.
  template <typename Parse>
  auto Filtered(const Attributes& attributes, Parse parse) {
    if (attributes.filters.empty()) return parse();
    Filters outer = ast_.filters.back();
    ApplyFilters(attributes.filters, token_->span.begin, /*may_repeat=*/false);
    const auto result = parse();
    outer.begin = token_[-1].span.end;
    ast_.filters.push_back(outer);
    return result;
  }

  // parse_declarations.cc.
  Declaration ParseDeclaration();
  Declaration StartDeclaration(DeclarationKind kind, std::string_view what);
  Declaration ParseStruct();
  Declaration ParseFunction();
  List<VariableId> ParseMembers(VariableKind kind, TokenKind closer);
  VariableId ParseVariable(List<Attribute> attributes, bool is_global);
  // For C's order, `float y`: the next token is the name, and `type` is just before it.
  [[noreturn]] void FailTypeFirst(std::string_view keyword, Span type);
  void DeclareLocal(VariableId id);

  // parse_statements.cc.
  enum class BlockKind : uint8_t { kPlain, kLoopBody, kContinuing };
  StatementId ParseBlock(BlockKind kind = BlockKind::kPlain, StatementId* continuing = nullptr);
  StatementId ParseBlockInScope(BlockKind kind, StatementId* continuing);
  StatementId ParseStatementList(BlockKind kind, StatementId* continuing);
  StatementId ParseStatement(BlockKind block);
  StatementId ParseCompoundStatement();
  StatementId ParseSimpleStatement(bool may_declare);
  StatementId ParseUpdateOrCall();
  StatementId ParseIf();
  StatementId ParseSwitch();
  StatementId ParseCase();
  StatementId ParseFor();
  void CheckStatementDepth() const;

  // parse_expressions.cc.
  ExpressionId ParseExpression();
  ExpressionId ParseComparison(const Token* first, ExpressionId left);
  ExpressionId ParseSum(const Token* first, ExpressionId left);
  ExpressionId ParseProduct(const Token* first, ExpressionId left);
  ExpressionId ParseUnary();
  ExpressionId ParsePrimary();
  ExpressionId ParseName(std::string_view what);
  ExpressionId ParseBareName();
  // Parses items separated by commas, with an optional trailing comma, and then consumes `closer`.
  List<ExpressionId> ParseList(TokenKind closer,
                               ExpressionId (Parser::*parse)() = &Parser::ParseExpression);
  List<ExpressionId> ParseTemplateList();
  List<ExpressionId> EndList(size_t pending_start);
  ExpressionId AddBinary(const Token* first, ExpressionId left, TokenKind op, ExpressionId right);
  TokenKind TakeOperator();

  // survey.cc.
  uint32_t Position() const { return static_cast<uint32_t>(token_ - tokens_.data()); }
  bool AtWord(std::string_view word) const { return token_->name && names_[token_->name] == word; }
  void EraseFrom(uint32_t first_token);
  void SurveyItems(ConditionalId block, Section& section);
  void SurveyItem(const Prefix& prefix, Section& section);
  void EnterSection(Section wanted, Section& section);
  void SurveyDirective(Item& item);
  void SurveyDeclaration(Item& item);
  // `previous` is the conditional of the sibling before, and is null where a node cannot have one.
  Prefix SurveyPrefix(ConditionalId* previous);
  ConditionalId SurveyCondition(const Prefix& prefix, ConditionalId previous);
  bool SurveyFilter(ImportFilters& filters);
  // Runs `parse` for a node that WESL's conditions may remove.
  template <typename Parse>
  void Removable(ConditionalId& previous, Parse parse) {
    if (!outline_) [[likely]] {
      return parse();
    }
    const ConditionalId conditional = SurveyPrefix(&previous).conditional;
    parse();
    if (conditional) outline_->conditionals[conditional].end_token = Position();
  }

  // survey_paths.cc.
  void SurveyImport(const Prefix& prefix, bool is_public);
  void SurveyImportTree(std::string path, Import import);
  void SurveyAnchor(std::string& path);
  const Token& SurveySegment(std::string& path);
  void JoinPath();

  // conditional_blocks.cc.
  void MarkConditionalBlock();
  bool AtConditionalBlock() const { return At(TokenKind::kLeftBrace) && token_->name; }
  StatementId ParseConditionalBlock();
  VariableId FindLingering(const Token& use, VariableId local);

  const SourceFile* file_ = nullptr;
  Names& names_;
  Diagnostics& diagnostics_;
  std::vector<Token> tokens_;
  Token* token_ = nullptr;               // The next token.
  Outline* outline_ = nullptr;           // Set during Survey.
  ModuleScope* module_scope_ = nullptr;  // Set while linking.
  Ast ast_;
  Scopes scopes_;
  Scopes lingering_;  // The variables of the conditional blocks that have ended in each scope.
  IdMap<Name, DeclarationId> last_mentioned_in_;
  std::vector<ExpressionId> pending_;  // A stack of the items of the lists that are being parsed.
  uint32_t statement_depth_ = 0;
  uint32_t bracket_depth_ = 0;
  uint32_t steps_ = 0;  // Declarations, statements and operands so far, for CountWork.
};

}  // namespace refract::wgsl
