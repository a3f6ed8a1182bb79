// A recursive-descent parser, which builds the tree in ast.h from the tokens of lexer.h. It also
// resolves local names. The names that remain tell the checker what each module-scope declaration
// depends on.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"
#include "base/small_vector.h"
#include "base/source_set.h"
#include "frontend/wgsl/syntax/ast.h"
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

class Parser {
 public:
  Parser(const SourceFile& file, Names& names, Diagnostics& diagnostics);

  // The tree is complete only if there were no errors.
  Ast ParseModule();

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

  // Tokens and errors: parser.cc.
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

  const SourceFile& file_;
  const Names& names_;
  Diagnostics& diagnostics_;
  std::vector<Token> tokens_;
  Token* token_;  // The next token.
  Ast ast_;
  Scopes scopes_;
  IdMap<Name, DeclarationId> last_mentioned_in_;
  std::vector<ExpressionId> pending_;  // A stack of the items of the lists that are being parsed.
  uint32_t statement_depth_ = 0;
  uint32_t bracket_depth_ = 0;
  uint32_t steps_ = 0;  // Declarations, statements and operands so far, for CountWork.
};

}  // namespace refract::wgsl
