#include "backend/text/program_printer.h"

#include <utility>

#include "backend/text/statement_printer.h"
#include "ir/typing.h"

namespace refract::text {
namespace {

class ProgramPrinter : Printer {
 public:
  ProgramPrinter(Context& context, SourceSet* sources)
      : Printer(context), statements_(context, sources) {}

  std::string PrintAll() {
    NameProgramScope();
    IdMap<ir::FunctionId, ir::EntryPoint*> entry_points;
    for (ir::EntryPoint& entry : module().entry_points) entry_points[entry.function] = &entry;

    for (const ir::FunctionId id : context_.summaries.order()) {
      const NameScope::Block scope(context_.scope);
      Enter(id);
      ir::EntryPoint* const entry = entry_points.Get(id);
      PrintFunction(id, entry != nullptr ? EntryPointFrame(*entry) : FunctionFrame(id));
    }

    std::string text =
        Concat(context_.definitions, context_.helpers, context_.variables, context_.out.text);
    if (text.ends_with("\n\n")) text.pop_back();
    return text;
  }

 private:
  // Entry points choose their names first, since hosts look them up by name.
  void NameProgramScope() {
    for (ir::EntryPoint& entry_point : module().entry_points) {
      const std::string_view name = context_.scope.Claim(entry_point.name, "entry_point");
      context_.function_names[entry_point.function] = name;
      entry_point.target_name = name;
    }
    context_.types.NameStructs(context_.scope);
    dialect().DeclareInterface();
    for (const ir::FunctionId id : context_.summaries.order()) {
      if (context_.function_names[id].empty()) {
        context_.function_names[id] = context_.scope.Claim(module()[id].name, "function");
      }
    }
    for (const ir::GlobalId id : module().globals) {
      if (IsAtProgramScope(module(), syntax(), id) && !context_.globals[id].is_declared) {
        context_.globals[id].text = context_.scope.Claim(module()[id].name, "table");
      }
    }
  }

  void Enter(ir::FunctionId id) {
    context_.function = &module()[id];
    context_.types.set_span(module()[id].span);
    context_.schedule.Analyze(module()[id]);
    for (const ir::GlobalId global : context_.summaries[id].globals) context_.globals[global] = {};
  }

  Frame FunctionFrame(ir::FunctionId id) {
    const Summary& summary = context_.summaries[id];
    const ir::TypeId result = function().result_type;
    Frame frame{.head = Concat(function().never_inline ? syntax().never_inline : "",
                               syntax().function_keyword)};
    if (syntax().result_arrow.empty()) {
      Append(frame.head, NameOf(result), ' ');
    } else if (result != ir::kVoid) {
      frame.tail = Concat(syntax().result_arrow, NameOf(result));
    }
    for (const ir::InstId parameter : module()[id].parameters) {
      frame.parameters.push_back(DeclareParameter(parameter));
    }
    for (const ir::GlobalId global : summary.globals) {
      frame.parameters.push_back(DeclareParameter(global));
    }
    if (syntax().has_global_inputs) return frame;
    ForEachInvocationOp(summary.invocation_ops, [&](ir::Op op) {
      context_.invocation(op) = context_.scope.ClaimOwn(ir::Info(op).name);
      context_.types.Declare(frame.parameters.emplace_back(),
                             {Declaration::Role::kParameter,
                              ir::ResultType(module(), nullptr, op, {}), context_.invocation(op)});
    });
    return frame;
  }

  Frame EntryPointFrame(ir::EntryPoint& entry_point) {
    const Summary& summary = context_.summaries[entry_point.function];
    entry_point.strict_floats |= summary.reaches_precise;

    Frame frame = dialect().BindEntryPoint(entry_point);
    std::vector<ir::GlobalId> variables;
    for (const ir::GlobalId global : summary.globals) {
      if (!context_.globals[global].text.empty()) continue;
      context_.globals[global].text = context_.scope.Claim(module()[global].name, "variable");
      variables.push_back(global);
    }
    for (const ir::GlobalId global : variables) {
      frame.prologue.push_back(context_.expressions->DeclareGlobal(global) + ';');
    }
    return frame;
  }

  void PrintFunction(ir::FunctionId id, const Frame& frame) {
    Lines& out = context_.out;
    PrintSignature(context_.function_names[id], frame);
    out.text += " {";
    out.indent = 1;
    if (context_.summaries[id].forbids_contraction && !syntax().no_contraction.empty()) {
      PutLine(syntax().no_contraction);
    }
    for (const std::string& statement : frame.prologue) PutLine(statement);
    statements_.PrintBody(frame.exit);
    out.WrapLine();
    out.indent = 0;
    out.text += "\n}\n\n";
  }

  void PrintSignature(std::string_view name, const Frame& frame) {
    size_t width = frame.head.size() - (frame.head.rfind('\n') + 1) + name.size() + 2;
    for (const std::string& parameter : frame.parameters) width += parameter.size() + 2;
    std::string& text = context_.out.text;
    Append(text, frame.head, name, '(');
    std::string_view separator = width > kColumnLimit ? "\n    " : "";
    for (const std::string& parameter : frame.parameters) {
      Append(text, std::exchange(separator, width > kColumnLimit ? ",\n    " : ", "), parameter);
    }
    Append(text, frame.parameters.empty() ? syntax().no_parameters : "", ')', frame.tail);
  }

  StatementPrinter statements_;
};

}  // namespace

std::string PrintProgram(Context& context, Dialect& dialect, const Options& options,
                         SourceSet& sources) {
  ExpressionPrinter expressions(context);
  context.dialect = &dialect;
  context.expressions = &expressions;
  return ProgramPrinter(context, options.source_lines ? &sources : nullptr).PrintAll();
}

}  // namespace refract::text
