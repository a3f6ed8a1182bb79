#include "backend/text/program_printer.h"

#include <utility>

#include "backend/text/statement_printer.h"
#include "ir/typing.h"

namespace refract::text {
namespace {

using ir::Space;

class ProgramPrinter {
 public:
  ProgramPrinter(Context& context, ExpressionPrinter& expressions, SourceSet* sources)
      : context_(context),
        module_(context.module),
        expressions_(expressions),
        statements_(context, expressions, sources) {}

  std::string Print(EntryPointBinder& binder) {
    NameProgramScope();
    IdMap<ir::FunctionId, std::optional<size_t>> entry_indices;
    for (size_t index = 0; index < module_.entry_points.size(); ++index) {
      entry_indices[module_.entry_points[index].function] = index;
    }

    for (const ir::FunctionId id : context_.summaries.order()) {
      const NameScope::Block scope(context_.scope);
      Enter(id);
      const std::optional<size_t> index = entry_indices.Get(id);
      Frame frame =
          index ? EntryPointFrame(module_.entry_points[*index], binder) : FunctionFrame(id);
      if (!index && module_[id].never_inline) frame.head.insert(0, "__attribute__((noinline))\n");
      PrintFunction(id, frame);
    }

    std::string text = Concat(context_.types.definitions(), context_.helpers, context_.constants,
                              context_.out.text);
    if (text.ends_with("\n\n")) text.pop_back();
    return text;
  }

 private:
  // Entry points choose their names first, since hosts look them up by name.
  void NameProgramScope() {
    for (ir::EntryPoint& entry_point : module_.entry_points) {
      const std::string_view name = context_.scope.Claim(entry_point.name, "entry_point");
      context_.function_names[entry_point.function] = name;
      entry_point.target_name = name;
    }
    context_.types.NameStructs(context_.scope);
    for (const ir::FunctionId id : context_.summaries.order()) {
      if (context_.function_names[id].empty()) {
        context_.function_names[id] = context_.scope.Claim(module_[id].name, "function");
      }
    }
    for (const ir::GlobalId id : module_.globals) {
      if (IsProgramConstant(module_, id)) {
        context_.globals[id].text = context_.scope.Claim(module_[id].name, "table");
      }
    }
  }

  void Enter(ir::FunctionId id) {
    context_.function = &module_[id];
    context_.types.set_span(module_[id].span);
    context_.schedule.Analyze(module_[id]);
    for (const ir::GlobalId global : context_.summaries[id].globals) context_.globals[global] = {};
  }

  Frame FunctionFrame(ir::FunctionId id) {
    const Summary& summary = context_.summaries[id];
    Frame frame{.head = Concat("static ", context_.types.NameOf(module_[id].result_type), ' ')};
    for (const ir::InstId parameter : module_[id].parameters) {
      frame.parameters.push_back(DeclareParameter(context_, expressions_, parameter));
    }
    for (const ir::GlobalId global : summary.globals) {
      frame.parameters.push_back(DeclareParameter(context_, expressions_, global));
    }
    if (!context_.invocations_are_parameters()) return frame;
    ForEachInvocationOp(summary.invocation_ops, [&](ir::Op op) {
      context_.invocation(op) = context_.scope.Claim(ir::Info(op).name);
      context_.types.Declare(frame.parameters.emplace_back(), "",
                             ir::ResultType(module_, nullptr, op, {}), context_.invocation(op));
    });
    return frame;
  }

  Frame EntryPointFrame(ir::EntryPoint& entry_point, EntryPointBinder& binder) {
    const Summary& summary = context_.summaries[entry_point.function];
    entry_point.strict_floats |= summary.reaches_precise;

    Frame frame = binder.Bind(entry_point);
    std::vector<ir::GlobalId> variables;
    for (const ir::GlobalId global : summary.globals) {
      if (!context_.globals[global].text.empty()) continue;
      context_.globals[global].text = context_.scope.Claim(module_[global].name, "variable");
      variables.push_back(global);
    }
    for (const ir::GlobalId global : variables) frame.prologue.push_back(DefineVariable(global));
    return frame;
  }

  std::string DefineVariable(ir::GlobalId id) {
    const ir::Global& global = module_[id];
    const ir::Type pointer = module_.types[global.type];
    if (pointer.space == Space::kStorage) {
      Refuse(global.span, Concat("program-scope variable '", module_.names[global.name],
                                 "' must be constant for this target"));
    }
    const std::string_view space =
        pointer.space == Space::kWorkgroup ? context_.types.SpaceName(pointer.space) : "";
    Lines function_text = std::exchange(context_.out, {});
    context_.types.DeclareVariable(context_.out.text, space, pointer.element,
                                   context_.globals[id].text, global.alignment);
    if (global.initializer) {
      expressions_.Put(" = ");
      expressions_.PrintInitializer(global.initializer);
    }
    return std::exchange(context_.out, std::move(function_text)).text + ';';
  }

  void PrintFunction(ir::FunctionId id, const Frame& frame) {
    Lines& out = context_.out;
    PrintSignature(context_.function_names[id], frame);
    out.text += " {";
    out.indent = 1;
    if (context_.summaries[id].forbids_contraction) {
      out.NewLine();
      out.text += context_.types.syntax() == Syntax::kCpp ? "#pragma STDC FP_CONTRACT OFF"
                                                          : "#pragma OPENCL FP_CONTRACT OFF";
    }
    for (const std::string& statement : frame.prologue) {
      out.NewLine();
      out.text += statement;
    }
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
    text += frame.parameters.empty() && context_.types.syntax() == Syntax::kC ? "void)" : ")";
  }

  Context& context_;
  ir::Module& module_;
  ExpressionPrinter& expressions_;
  StatementPrinter statements_;
};

}  // namespace

std::string PrintProgram(Context& context, ExpressionPrinter& expressions, EntryPointBinder& binder,
                         const Options& options, SourceSet& sources) {
  ProgramPrinter printer(context, expressions, options.source_lines ? &sources : nullptr);
  std::string code = printer.Print(binder);
  for (const Feature feature : context.types.features().List()) {
    context.module.interface.features.Add(feature);
  }
  return code;
}

std::string DeclareParameter(Context& context, const ExpressionPrinter& expressions,
                             ir::Value value) {
  TypePrinter& types = context.types;
  std::string declaration;
  if (const ir::InstId parameter = value.inst()) {
    context.locals[parameter] =
        context.scope.Claim(context.function->name_of(parameter), "parameter");
    types.Declare(declaration, "", (*context.function)[parameter].type, context.locals[parameter]);
    return declaration;
  }

  const ir::Global& global = context.module[value.global()];
  const ir::Type pointer = context.module.types[global.type];
  const std::string_view name = context.scope.Claim(global.name, "variable");
  const bool is_object = expressions.PassesObject(value.global());
  context.globals[value.global()] = {name, !is_object};
  if (pointer.space == Space::kHandle) return Concat(types.NameOf(pointer.element), ' ', name);
  declaration = types.NameOf(global.type);
  if (is_object) declaration.back() = '&';
  return Concat(declaration, ' ', name);
}

}  // namespace refract::text
