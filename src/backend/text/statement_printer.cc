#include "backend/text/statement_printer.h"

#include <utility>

#include "ir/analysis.h"
#include "ir/op_table.h"

namespace refract::text {
namespace {

using ir::BlockId;
using enum Declaration::Role;

// A C string literal that spells the text, whatever it holds.
std::string Quote(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < ' ' || byte > '~') {
      Append(literal, '\\', byte >> 6, (byte >> 3) & 7, byte & 7);
    } else {
      Append(literal, c == '"' || c == '\\' || c == '?' ? "\\" : "", c);
    }
  }
  return literal + '"';
}

}  // namespace

void StatementPrinter::PrintBody(std::span<const std::string> exit) {
  exit_ = exit;
  const BlockId body = ir::Function::body();
  const InstId last = function()[body].last;
  const bool returns = function().Is(last, Op::kReturn);
  if (function().result_type == ir::kVoid) {
    PrintStatements(body, returns ? last : InstId());
    for (const std::string& statement : exit) PutLine(statement);
    return;
  }
  PrintStatements(body);
  // A language with `loop` follows control flow as the IR does, and warns of unreachable code.
  if (syntax().has_continuing_blocks ? ir::ReachesEnd(function(), body) : !returns) {
    // This return is unreachable, but the target's compiler may not see that.
    PutLine("return ", context_.module.Zero(function().result_type), ';');
  }
}

void StatementPrinter::PrintStatements(BlockId block, InstId skipped) {
  for (const InstId inst : function().Insts(block)) {
    if (schedule().IsInlined(inst) || inst == skipped || IsLoopCounter(inst)) continue;
    if (function().op(inst) != Op::kUnreachable) PrintStatement(inst);
  }
}

void StatementPrinter::PrintStatement(InstId inst) {
  const ir::Inst record = function()[inst];
  if (record.op == Op::kLoop) return PrintLoop(inst);
  StartStatement(inst);
  switch (record.op) {
    case Op::kIf:
      if (record.type == ir::kVoid) return PrintIf(inst);
      if (schedule().IsExpression(inst)) return PrintDefinition(inst);
      if (!schedule().IsHoisted(inst)) {
        Declare(inst, kTemporary);
        Put(';');
        context_.out.NewLine();
      }
      return PrintIf(inst);
    case Op::kSwitch:
      return PrintSwitch(inst);
    case Op::kYield:
      return Put(context_.locals[function()[function().parent(inst)].owner], " = ",
                 operand(inst, 0), ';');
    case Op::kBreak:
      return Put("break;");
    case Op::kBreakUnless:
      Put("if (");
      context_.expressions->PrintNegation(operand(inst, 0));
      Put(')');
      return InBraces([&] { PutLine("break;"); });
    case Op::kContinue:
      return Put("continue;");
    case Op::kReturn:
      if (record.operand_count != 0) return Put("return ", operand(inst, 0), ';');
      if (exit_.empty()) return Put("return;");
      Put(exit_.front());
      for (const std::string& statement : exit_.subspan(1)) PutLine(statement);
      return;
    case Op::kVar:
      PrintVariable(inst);
      return Put(';');
    case Op::kInsert:
      DeclareOrName(inst, kTemporary);
      Put(" = ", operand(inst, 0), ';');
      context_.out.NewLine();
      context_.expressions->PrintInsertion(inst);
      return Put(';');
    default:
      return PrintDefinition(inst);
  }
}

void StatementPrinter::PrintDefinition(InstId inst) {
  Precedence context = Precedence::kAny;
  if (schedule().IsUsed(inst)) {
    DeclareOrName(inst, kValue);
    Put(" = ");
  } else if (function()[inst].type != ir::kVoid && function().op(inst) != Op::kCall &&
             !ir::kAtomicOps.Has(function().op(inst))) {
    Put(syntax().unused_result);
    context = Precedence::kUnary;
  }
  dialect().PrintOperation(inst, context);
  Put(';');
}

void StatementPrinter::PrintVariable(InstId var) {
  const Value initial = function()[var].operand_count == 0 ? Value() : operand(var, 0);
  if (schedule().IsHoisted(var)) {
    if (initial) Put(context_.locals[var], " = ", initial);
    return;
  }
  Declare(var, kVariable);
  // In a loop we always say it, because wgpu would zero the variable only once.
  if (initial && (!context_.expressions->GoesWithoutSaying(initial) ||
                  function().Enclosing(var, {Op::kLoop}))) {
    Put(" = ");
    context_.expressions->PrintInitializer(initial);
  }
}

void StatementPrinter::PrintIf(InstId inst) {
  while (true) {
    const Value condition = operand(inst, 0);
    const BlockId then_block = function().first_block(inst);
    const BlockId else_block = function().second_block(inst);
    Put("if (");
    if (IsEmpty(then_block) && !IsEmpty(else_block)) {
      context_.expressions->PrintNegation(condition);
      Put(')');
      return PrintBraced(else_block);
    }
    Put(condition, ')');
    PrintBraced(then_block);
    if (IsEmpty(else_block)) return;

    inst = schedule().OnlyStatement(else_block);
    if (!function().Is(inst, Op::kIf) || function()[inst].type != ir::kVoid) {
      Put(" else");
      return PrintBraced(else_block);
    }
    Put(" else ");
  }
}

void StatementPrinter::PrintSwitch(InstId inst) {
  Put("switch (", operand(inst, 0), ')');
  InBraces([&] {
    for (const BlockId block : function().blocks(inst)) {
      PrintLabels(block);
      InBraces([&] {
        PrintStatements(block);
        if (syntax().cases_fall_through && !EndsInJump(block)) PutLine("break;");
      });
    }
  });
}

void StatementPrinter::PrintLabels(BlockId block) {
  ir::ValueList labels = function().labels(block);
  if (function()[block].is_default) labels.push_back({});
  for (size_t index = 0; index < labels.size(); ++index) {
    const bool is_listed = syntax().lists_case_labels && index != 0;
    if (!is_listed) context_.out.NewLine();
    Put(is_listed ? " " : labels[index] ? "case " : "");
    labels[index] ? Put(labels[index]) : Put("default");
    Put(syntax().lists_case_labels && index + 1 < labels.size() ? ',' : ':');
  }
}

void StatementPrinter::PrintLoop(InstId loop) {
  const LoopShape shape = schedule().ShapeOf(loop);
  const BlockId body = function().first_block(loop);
  const BlockId continuing = function().second_block(loop);
  for (const InstId inst : function().Insts(body)) {
    if (!schedule().IsHoisted(inst)) continue;
    StartStatement(inst);
    Declare(inst, kTemporary);
    Put(';');
  }

  const NameScope::Block header_scope(context_.scope);
  StartStatement(loop);
  const ir::Flags hints = function()[loop].flags;
  if (Has(hints, ir::Flags::kUnroll | ir::Flags::kDontUnroll) && !syntax().unroll.empty()) {
    Put(Has(hints, ir::Flags::kUnroll) ? syntax().unroll : syntax().dont_unroll);
    if (const uint32_t count = function().unroll_count_of(loop)) Put(' ', count);
    context_.out.NewLine();
  }
  std::string_view started;
  if (shape.form == LoopForm::kRotated) {
    started = context_.scope.Claim("started");
    Put("for (");
    context_.types.Declare(context_.out.text, {kTemporary, ir::kBool, started});
    Put(" = false;; ", started, " = true)");
  } else {
    PrintLoopHeader(loop, shape);
  }

  InBraces([&] {
    if (shape.form == LoopForm::kRotated) {
      PutLine("if (", started, ')');
      PrintBraced(continuing);
    }
    PrintStatements(body, shape.test);
    if (shape.form == LoopForm::kSequence && !EndsInJump(body)) PrintStatements(continuing);
    if (shape.form == LoopForm::kContinuing && !IsEmpty(continuing)) PrintContinuing(continuing);
  });
  if (shape.form == LoopForm::kDoWhile) {
    Put(" while (", operand(function()[continuing].last, 0), ");");
  }
}

void StatementPrinter::PrintLoopHeader(InstId loop, const LoopShape& shape) {
  const BlockId continuing = function().second_block(loop);
  if (shape.form == LoopForm::kDoWhile) return Put("do");
  if (shape.form == LoopForm::kContinuing) return Put("loop");
  if (shape.form == LoopForm::kSequence || IsEmpty(continuing)) {
    return Put("while (", shape.test ? operand(shape.test, 0) : context_.module.Bool(true), ')');
  }
  Put("for (");
  if (shape.counter) PrintVariable(shape.counter);
  Put(';');
  if (shape.test) Put(' ', operand(shape.test, 0));
  std::string_view separator = "; ";
  for (const InstId inst : function().Insts(continuing)) {
    if (schedule().IsInlined(inst)) continue;
    Put(std::exchange(separator, ", "));
    dialect().PrintOperation(inst, Precedence::kAny);
  }
  Put(')');
}

void StatementPrinter::PrintContinuing(BlockId block) {
  const InstId last = function()[block].last;
  const InstId exit = function().Is(last, Op::kBreakUnless) ? last : InstId();
  PutLine("continuing");
  InBraces([&] {
    PrintStatements(block, exit);
    if (!exit) return;
    StartStatement(exit);
    Put("break if ");
    context_.expressions->PrintNegation(operand(exit, 0));
    Put(';');
  });
}

void StatementPrinter::PrintBraced(BlockId block) {
  InBraces([&] { PrintStatements(block); });
}

void StatementPrinter::StartStatement(InstId inst) {
  const Span span = function().span_of(inst);
  if (span) context_.types.set_span(span);
  if (sources_ != nullptr && span) {
    const Location location = sources_->Locate(span);
    context_.out.WrapLine();
    Put('\n', syntax().line_marker, location.line);
    if (std::exchange(current_file_, location.file) != location.file) {
      Put(' ', Quote(location.file->name));
    }
  }
  context_.out.NewLine();
}

void StatementPrinter::Declare(InstId inst, Declaration::Role role) {
  const std::string_view name = context_.scope.Claim(function().name_of(inst), "tmp");
  context_.locals[inst] = name;
  const ir::TypeId type = function()[inst].type;
  context_.types.Declare(context_.out.text, function().op(inst) == Op::kVar
                                                ? Declaration{kVariable, types().Pointee(type),
                                                              name, function().alignment_of(inst)}
                                                : Declaration{role, type, name});
}

void StatementPrinter::DeclareOrName(InstId inst, Declaration::Role role) {
  if (schedule().IsHoisted(inst)) return Put(context_.locals[inst]);
  Declare(inst, role);
}

bool StatementPrinter::IsLoopCounter(InstId inst) const {
  const InstId next = function().next(inst);
  return function().Is(next, Op::kLoop) && schedule().ShapeOf(next).counter == inst;
}

bool StatementPrinter::EndsInJump(BlockId block) const {
  return function().IsTerminated(block) && !function().Is(function()[block].last, Op::kUnreachable);
}

bool StatementPrinter::IsEmpty(BlockId block) const {
  return !schedule().StatementFrom(function()[block].first);
}

}  // namespace refract::text
