#include "frontend/wgsl/check/debug_builtins.h"

#include <algorithm>
#include <string>

#include "frontend/wgsl/check/evaluation.h"

namespace refract::wgsl {
namespace {

// Each run of white space becomes one space, so that a call prints one line.
std::string OnOneLine(std::string_view text) {
  std::string line;
  for (const char character : text) {
    const bool is_space = static_cast<unsigned char>(character) <= ' ';
    if (!is_space || !line.ends_with(' ')) line += is_space ? ' ' : character;
  }
  return line;
}

}  // namespace

Operand CheckDebugBuiltin(Context& context, const Call& call) {
  if (!context.symbols[context.current].function) {
    context.Fail(call.span, "'", call.name, "' can be called only in a function's body");
  }
  if (call.name == "assert") {
    if (call.arguments.empty())
      context.Fail(kTypeMismatch, call.span, "'assert' needs a condition");
    call.arguments[0] = Convert(context, call.arguments[0], ir::kBool, "the condition");
  }
  ir::Module& module = context.module;
  ir::Function stand_in;
  stand_in.name = stand_in.intrinsic = module.names.InternOwn(call.name);
  stand_in.span = call.span;
  ir::ValueList operands(1);
  for (const Operand& argument : call.arguments) {
    const Operand value = Concretize(context, argument);
    if (!context.rules[value.type].constructible) {
      context.Fail(kTypeMismatch, argument.span, "'", call.name, "' cannot show ",
                   context.Quote(value.type));
    }
    stand_in.AddParameter(value.type, module.names.Intern(OnOneLine(context.Text(argument.span))));
    operands.push_back(value.value);
  }
  operands[0] = module.AddFunction(std::move(stand_in));
  // The uniformity analysis needs the callee to come before the function that is being checked.
  std::iter_swap(module.functions.rbegin(), module.functions.rbegin() + 1);
  context.Emit(ir::Op::kCall, ir::kVoid, operands, call.span);
  return {.type = ir::kVoid, .span = call.span};
}

}  // namespace refract::wgsl
