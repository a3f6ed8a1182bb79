#include "backend/text/expression_printer.h"

#include <array>
#include <utility>

#include "backend/common/code_size.h"
#include "base/work.h"
#include "ir/op_table.h"
#include "ir/typing.h"

namespace refract::text {
namespace {

using enum Precedence;

Precedence Tighter(Precedence precedence) {
  return static_cast<Precedence>(static_cast<uint8_t>(precedence) + 1);
}

// Whether the instruction gives a composite that a packed struct may have put at any address.
bool MayBeMisaligned(Context& context, InstId inst) {
  const ir::Function& function = *context.function;
  const ir::Types& types = context.module.types;
  const ir::Type type = types[function[inst].type];
  if (!type.is_composite()) return false;
  if (function.op(inst) == Op::kLoad) return Has(function[inst].flags, ir::Flags::kUnaligned);
  if (function.op(inst) != Op::kExtract) return false;

  const ir::TypeId whole = context.module.TypeOf(function, function.operand(inst, 0));
  if (!types[whole].is_struct()) return false;
  const auto index = static_cast<uint32_t>(*context.module.IntegerOf(function.operand(inst, 1)));
  // A packed member is copied when it is unpacked, so it needs nothing more.
  return !context.types.MembersOf(whole)[index].packed &&
         (types[whole].alignment < type.alignment ||
          types.OffsetOf(whole, index) % type.alignment != 0);
}

// Returns an operator's precedence, or kAny if the spelling is a function's name.
Precedence PrecedenceOf(std::string_view spelling) {
  if (spelling == "<<" || spelling == ">>") return kShift;
  switch (spelling.empty() ? ' ' : spelling[0]) {
    case '*':
    case '/':
    case '%':
      return kMultiplicative;
    case '+':
    case '-':
      return kAdditive;
    case '<':
    case '>':
    case '=':
    case '!':
      return kComparison;
    case '&':
    case '^':
    case '|':
      return kBitwise;
    default:
      return kAny;
  }
}

// Each comparison and its negation, which holds only if no operand can be NaN.
constexpr auto kOpposites = std::to_array<std::pair<Op, Op>>({{Op::kEq, Op::kNe},
                                                              {Op::kNe, Op::kEq},
                                                              {Op::kLt, Op::kGe},
                                                              {Op::kLe, Op::kGt},
                                                              {Op::kGt, Op::kLe},
                                                              {Op::kGe, Op::kLt}});

}  // namespace

void Printer::Print(Value value, Precedence context) {
  context_.expressions->PrintValue(value, context);
}

void Printer::PrintCommonForm(InstId inst, Precedence context) {
  context_.expressions->PrintOperation(inst, context);
}

void ExpressionPrinter::PrintValue(Value value, Precedence context) {
  LimitCodeSize(context_.out.text.size(), context_.types.span());
  CountWork(values_printed_++);
  if (value.constant()) {
    PrintConstant(value, context);
  } else if (value.global() || function().op(value.inst()) == Op::kVar) {
    PrintAddress(value, context);
  } else if (!context_.schedule.IsInlined(value.inst())) {
    Put(context_.locals[value.inst()]);
  } else if (context == kPostfix && syntax().qualifies_objects &&
             MayBeMisaligned(context_, value.inst())) {
    // C++ may assume that an object is aligned when it selects a member, so we select from a copy.
    Put(TypeOf(value), '(', value, ')');
  } else {
    dialect().PrintOperation(value.inst(), context);
  }
}

void ExpressionPrinter::PrintOperation(InstId inst, Precedence context) {
  switch (function().op(inst)) {
    case Op::kIf: {
      const auto yielded = [&](ir::BlockId block) { return operand(function()[block].last, 0); };
      return PrintConditional(operand(inst, 0), yielded(function().first_block(inst)),
                              yielded(function().second_block(inst)), inst, context);
    }
    case Op::kSelect:
      return PrintConditional(operand(inst, 0), operand(inst, 1), operand(inst, 2), inst, context);
    case Op::kCall:
      return PrintFunctionCall(inst);
    case Op::kLoad:
      return PrintLoad(inst, context);
    case Op::kStore:
      return PrintStore(inst);
    case Op::kAccess:
      return PrintAddress(inst, context);
    case Op::kOffset:
      return PrintOffset(inst, context);
    case Op::kPointerCast:
    case Op::kPointerToInteger:
    case Op::kIntegerToPointer:
      return PrintPointerConversion(inst, context);
    case Op::kLet:
      return Print(operand(inst, 0), context);
    case Op::kConstruct:
    case Op::kSplat:
      return PrintConstructor(inst, context);
    case Op::kExtract:
      return PrintExtract(inst);
    case Op::kSwizzle: {
      const ir::ValueList operands = function().operands(inst);
      Put(Postfix(operands[0]));
      return PrintLanes(TypeInfo(operands[0]), {&operands[1], operands.size() - 1});
    }
    case Op::kBitcast:
      return PrintCall(dialect().BitcastFunction(TypeOf(inst)), inst);
    case Op::kNeg:
    case Op::kNegNoWrap:
      return PrintUnary(inst, "-", context);
    case Op::kNot:
      return PrintUnary(inst, TypeInfo(inst).of_bools() ? "!" : "~", context);
    default:
      return PrintSpelled(inst, context);
  }
}

void ExpressionPrinter::PrintSpelled(InstId inst, Precedence context) {
  if (const BinaryOperator binary = OperatorOf(inst); !binary.symbol.empty())
    return PrintBinary(inst, binary, context);
  const Op op = function().op(inst);
  const std::string_view name =
      dialect().Spelling(op, types()[ir::SpellingType(module(), function(), inst)]);
  if (name.empty()) {
    const ir::OpInfo& info = ir::Info(op);
    Refuse(function().span_of(inst), Concat(syntax().name, " cannot express '",
                                            info.wgsl.empty() ? info.name : info.wgsl, "'"));
  }
  PrintCall(name, inst);
}

void ExpressionPrinter::PrintFunctionCall(InstId call) {
  const ir::FunctionId callee = operand(call, 0).function();
  const Summary& summary = context_.summaries[callee];
  if (module()[callee].builtin.kind == ir::BuiltinKind::kSubgroupFunction && summary.is_native) {
    context_.types.Require(Feature::kSubgroups, "a subgroup operation");
  }
  if (const Name text = module()[callee].intrinsic)
    return PrintIntrinsicCall(call, module().names[text]);
  if (!summary.is_native) Put(dialect().CalleeQualifier(call));
  Put(summary.is_native ? syntax().builtin_name(module(), module()[callee])
                        : std::string(context_.function_names[callee]),
      '(');
  std::string_view separator;
  const auto separate = [&] { Put(std::exchange(separator, ", ")); };
  for (uint32_t index = 1; index < function()[call].operand_count; ++index) {
    separate();
    Put(operand(call, index));
  }
  for (const ir::GlobalId global : summary.globals) {
    separate();
    PrintPointerArgument(global);
  }
  if (!syntax().has_global_inputs) {
    ForEachInvocationOp(summary.invocation_ops, [&](Op op) {
      separate();
      Put(context_.invocation(op));
    });
  }
  Put(')');
}

void ExpressionPrinter::PrintIntrinsicCall(InstId call, std::string_view text) {
  for (size_t at = 0; (at = text.find('$')) != std::string_view::npos; text.remove_prefix(at + 2)) {
    const Value argument = operand(call, 1 + text[at + 1] - '0');
    if (text.substr(0, at).ends_with('*')) {
      Put(text.substr(0, at - 1));
      PrintPlace(argument, Use::kWrite, kUnary);
    } else {
      Put(text.substr(0, at), Unary(argument));
    }
  }
  Put(text);
}

BinaryOperator ExpressionPrinter::OperatorOf(InstId inst) const {
  if (function()[inst].operand_count != 2) return {};
  const std::string_view spelling = dialect().Spelling(
      function().op(inst), types()[ir::SpellingType(module(), function(), inst)]);
  const Precedence precedence = PrecedenceOf(spelling);
  return precedence == kAny ? BinaryOperator() : BinaryOperator{spelling, precedence};
}

// Whether C computes on this type as an int, so that a result must be converted back.
bool ExpressionPrinter::IsPromoted(const ir::Type& type) const {
  return type.is_scalar() &&
         (type.of_bools() ? syntax().promotes_bools : type.of_integers() && type.bits < 32);
}

void ExpressionPrinter::PrintUnary(InstId inst, std::string_view symbol, Precedence context) {
  const auto print = [&](Precedence inner) {
    const Parentheses parentheses(*this, inner, kUnary);
    // Avoid printing -(-x) as --x.
    Put(symbol, Operand{operand(inst, 0), symbol == "-" ? kPostfix : kUnary});
  };
  if (symbol != "!" && IsPromoted(TypeInfo(inst))) return PrintCast(TypeOf(inst), context, print);
  print(context);
}

void ExpressionPrinter::PrintBinary(InstId inst, BinaryOperator binary, Precedence context) {
  const auto print = [&](Precedence inner) { PrintOperator(inst, binary, inner); };
  if (binary.precedence != kComparison && IsPromoted(TypeInfo(inst))) {
    return PrintCast(TypeOf(inst), context, print);
  }
  print(context);
}

void ExpressionPrinter::PrintOperator(InstId inst, BinaryOperator binary, Precedence context) {
  Value left = operand(inst, 0);
  Value right = operand(inst, 1);
  // An operator splats a scalar operand itself, as long as the other operand is a vector.
  if (TypeInfo(left).is_vector() && TypeInfo(right).is_vector()) {
    right = WithoutSplat(right, binary);
    if (TypeInfo(right).is_vector() && binary.precedence != kShift)
      left = WithoutSplat(left, binary);
  }

  Precedence left_context = binary.precedence;
  Precedence right_context = Tighter(binary.precedence);
  if (binary.precedence == kComparison) left_context = right_context;
  if (binary.precedence == kBitwise || binary.precedence == kShift) {
    right_context = kUnary;
    if (!IsInlined(left, function().op(inst))) left_context = kUnary;
  }

  const Parentheses parentheses(*this, context, binary.precedence);
  if (TypeOf(inst) == ir::kU16 && binary.symbol == "*") {
    PrintCast(ir::kU32, left, left_context);  // The product may not fit an int.
  } else {
    Print(left, left_context);
  }
  Put(' ', binary.symbol, ' ', Operand{right, right_context});
}

// If the vector is visibly one scalar in every lane, and the operator takes that scalar in its
// place, returns the scalar. Otherwise returns the value itself.
Value ExpressionPrinter::WithoutSplat(Value value, BinaryOperator binary) const {
  if (syntax().splats_only_in_arithmetic && binary.precedence < kAdditive) return value;
  const ir::Type type = TypeInfo(value);
  if (!type.is_vector() || type.of_bools()) return value;
  if (IsInlined(value, Op::kSplat)) return operand(value.inst(), 0);
  if (!value.constant()) return value;
  const ir::ValueList lanes = ElementsOf(value);
  return lanes.size() == 1 ? lanes[0] : value;
}

void ExpressionPrinter::PrintConditional(Value condition, Value if_true, Value if_false,
                                         InstId inst, Precedence context) {
  const bool is_and = if_false == module().Bool(false);
  if (TypeOf(inst) != ir::kBool || (!is_and && if_true != module().Bool(true))) {
    // The result of ?: on two pointers is may_alias only if both are, and `&x` never is, so we cast
    // the result.
    const ir::Type type = TypeInfo(inst);
    const bool casts = type.is_pointer() && context_.types.NeedsAliasingName(type.element);
    const Parentheses outer(*this, context, casts ? kUnary : kPostfix);
    if (casts) Put('(', TypeOf(inst), ')');
    const Parentheses parentheses(*this, casts ? kUnary : context, kConditional);
    Put(Operand{condition, kLogicalOr}, " ? ");
    PrintChoice(if_true, kLogicalOr);
    Put(" : ");
    return PrintChoice(if_false, kConditional);
  }
  // As with the bitwise operators, && inside || gets parentheses.
  const Precedence own = is_and ? kLogicalAnd : kLogicalOr;
  const auto side = [&](Value value) {
    const bool is_or =
        !is_and && IsInlined(value, Op::kIf) &&
        operand(function()[function().second_block(value.inst())].last, 0) != module().Bool(false);
    return Operand{value, is_and || is_or ? own : kBitwise};
  };
  const Parentheses parentheses(*this, context, own);
  Put(side(condition), is_and ? " && " : " || ", side(is_and ? if_true : if_false));
}

// Prints one arm of a ?:. C++ finds no common type for objects in two different address spaces, so
// we print a copy of the object.
void ExpressionPrinter::PrintChoice(Value value, Precedence context) {
  const bool may_be_shared = IsInlined(value, Op::kLoad) || IsInlined(value, Op::kExtract) ||
                             function().Is(value, Op::kParameter);
  if (syntax().qualifies_objects && may_be_shared && TypeInfo(value).is_composite())
    return Put(TypeOf(value), '(', value, ')');
  Print(value, context);
}

void ExpressionPrinter::PrintNegation(Value condition) {
  if (IsInlined(condition, Op::kNot)) return Put(operand(condition.inst(), 0));
  for (const auto& [op, opposite] : kOpposites) {
    if (!IsInlined(condition, op)) continue;
    const ir::Type type = TypeInfo(operand(condition.inst(), 0));
    if (type.of_floats()) break;
    return PrintOperator(condition.inst(), {dialect().Spelling(opposite, type), kComparison}, kAny);
  }
  Put('!', Unary(condition));
}

void ExpressionPrinter::PrintExtract(InstId extract) {
  const Value composite = operand(extract, 0);
  const Value index = operand(extract, 1);
  const bool packed = IsPackedMember(TypeOf(composite), index);
  if (packed) Put(dialect().PackedName(TypeOf(extract), Packed::kUnpack), '(');
  Put(Postfix(composite));
  PrintSelector(TypeOf(composite), index);
  if (packed) Put(')');
}

// Prints the suffix that selects a composite's element, such as `.x` or `[i]`. `dot` goes before
// a member's name.
void ExpressionPrinter::PrintSelector(ir::TypeId composite, Value index, std::string_view dot) {
  const ir::Type type = types()[composite];
  if (type.is_struct()) {
    Put(dot, context_.types.MembersOf(composite)[*module().IntegerOf(index)].name);
  } else if (type.is_vector() && index.constant()) {
    PrintLanes(type, {index});
  } else {
    if (context_.types.IsWrapped(composite)) Put(dot, "at");
    PrintIndex(index);
  }
}

void ExpressionPrinter::PrintIndex(Value index) {
  // C widens an index itself, so we drop a cast to 64 bits. A cast from ulong to long stays,
  // because the compiler assumes that a ulong index never moves backwards.
  if (IsInlined(index, Op::kConvert) && TypeInfo(index).bits == 64) {
    const Value original = operand(index.inst(), 0);
    if (TypeInfo(original).of_integers() && TypeOf(original) != ir::kU64) index = original;
  }
  if (const std::optional<int64_t> known = module().IntegerOf(index); known && *known >= 0) {
    Put('[', *known, ']');
  } else {
    Put('[', index, ']');
  }
}

void ExpressionPrinter::PrintLanes(const ir::Type& vector, ir::Values lanes) {
  const std::string_view names = vector.count > 4 ? "0123456789abcdef" : "xyzw";
  Put(vector.count > 4 ? ".s" : ".");
  for (const Value lane : lanes) {
    // The lane is out of range only in a program with undefined behavior.
    Put(names[static_cast<uint64_t>(*module().IntegerOf(lane)) % vector.count]);
  }
}

void ExpressionPrinter::PrintPointerConversion(InstId inst, Precedence context) {
  const Value from = operand(inst, 0);
  const ir::TypeId to = TypeOf(inst);
  // Naming a type may define it, so the order of these two calls shows in the output.
  const std::string_view to_name = context_.types.NameOf(to);
  if (to_name == context_.types.NameOf(TypeOf(from))) return Print(from, context);
  const Parentheses parentheses(*this, context, kUnary);
  Put('(', to, ')');
  const ir::Type integer =
      function().op(inst) == Op::kPointerToInteger ? types()[to] : TypeInfo(from);
  if (integer.of_integers() && integer.bits < 64) Put("(size_t)");
  PrintCastOperand(from);
}

}  // namespace refract::text
