#pragma once

#include <span>
#include <string>

#include "backend/text/expression_printer.h"
#include "base/source_set.h"

namespace refract::text {

// Prints a function's body, following the schedule.
class StatementPrinter : Printer {
 public:
  // With `sources`, each statement gets a #line.
  StatementPrinter(Context& context, SourceSet* sources) : Printer(context), sources_(sources) {}

  // Prints the body without its braces. If `exit` has statements, they replace each return.
  void PrintBody(std::span<const std::string> exit);

 private:
  void PrintStatements(ir::BlockId block, ir::InstId skipped = {});
  void PrintStatement(ir::InstId inst);
  void PrintBraced(ir::BlockId block);
  void PrintDefinition(ir::InstId inst);
  void PrintVariable(ir::InstId var);
  void PrintIf(ir::InstId inst);
  void PrintSwitch(ir::InstId inst);
  void PrintLabels(ir::BlockId block);
  void PrintLoop(ir::InstId loop);
  void PrintLoopHeader(ir::InstId loop, const LoopShape& shape);
  void PrintContinuing(ir::BlockId block);
  void StartStatement(ir::InstId inst);
  void Declare(ir::InstId inst, Declaration::Role role);
  void DeclareOrName(ir::InstId inst, Declaration::Role role);
  bool IsLoopCounter(ir::InstId inst) const;
  bool EndsInJump(ir::BlockId block) const;
  bool IsEmpty(ir::BlockId block) const;

  // Prints " {", what `fill` prints in a scope of its own, and "}".
  template <typename Fill>
  void InBraces(Fill fill) {
    const NameScope::Block scope(context_.scope);
    Put(" {");
    context_.out.WrapLine();
    ++context_.out.indent;
    fill();
    context_.out.WrapLine();
    --context_.out.indent;
    PutLine('}');
  }
  const Schedule& schedule() const { return context_.schedule; }

  SourceSet* sources_;
  const SourceFile* current_file_ = nullptr;
  std::span<const std::string> exit_;
};

}  // namespace refract::text
