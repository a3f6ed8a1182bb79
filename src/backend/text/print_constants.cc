// Constants, and the constructors that look like them.

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "backend/text/expression_printer.h"
#include "base/concat.h"
#include "base/numbers.h"
#include "ir/constant_memory.h"
#include "passes/pointers/analysis/targets.h"

namespace refract::text {
namespace {

using enum Precedence;

// Spells a NaN in a constant expression. A bit cast is not a constant expression, and on PoCL
// neither is NAN. Clang's builtins are, and they keep the payload. A half is spelled as the float
// that converts to it.
std::string SpellNan(uint64_t bits, uint32_t width) {
  const uint32_t quiet_bit = FloatPrecision(width) - 2;
  uint64_t payload = bits & LowBits(quiet_bit);
  if (width == 16) payload <<= FloatPrecision(32) - FloatPrecision(16);
  const bool is_quiet = ((bits >> quiet_bit) & 1) != 0;
  if (width == 16 && !is_quiet)
    Refuse({}, "a program-scope constant cannot hold a signaling NaN of type half");
  return Concat(is_quiet ? "__builtin_nan" : "__builtin_nans", width == 64 ? "" : "f", "(\"",
                payload, "\")");
}

struct TypedAddress {
  passes::pointers::Path path;
  bool is_past_end = false;  // The address is one element past the end of `path`.
};

// Finds an access path to a `part` at that offset in `whole`. We need one because C++ allows no
// pointer cast in a constant expression.
std::optional<TypedAddress> FindTypedAddress(const ir::Types& types, ir::TypeId whole,
                                             ir::TypeId part, int64_t offset) {
  for (const bool is_past_end : {false, true}) {
    const auto path = passes::pointers::FindPath(types, whole, part,
                                                 {offset - (is_past_end ? types.Stride(part) : 0)});
    if (!path) continue;
    ir::TypeId type = whole;
    for (const passes::pointers::PathStep& step : *path) {
      if (types[type].is_vector()) return std::nullopt;  // A lane has no address.
      type = types.ElementOf(type, step.index);
    }
    return TypedAddress{*path, is_past_end};
  }
  return std::nullopt;
}

}  // namespace

void ExpressionPrinter::PrintConstant(Value constant, Precedence context) {
  if (dialect().PrintConstant(constant, context)) return;
  const ir::Type type = TypeInfo(constant);
  if (type.is_composite()) {
    PrintConstructor(constant, context);
  } else if (type.is_pointer()) {
    PrintPointerConstant(constant, context);
  } else if (type.of_bools()) {
    Put(module().IsZero(constant) ? "false" : "true");
  } else if (type.of_floats()) {
    PrintFloat(constant, context);
  } else {
    PrintInteger(constant, context);
  }
}

void ExpressionPrinter::PrintPointerConstant(Value constant, Precedence context) {
  const Parentheses parentheses(*this, context, kUnary);
  const std::optional<ir::ConstantAddress> address = AddressIn(module(), constant);
  if (!address) return Put('(', TypeOf(constant), ')', syntax().null_pointer);

  const Value global = address->global;
  const ir::TypeId pointee = TypeInfo(constant).element;
  ir::TypeId whole = TypeInfo(global).element;
  const std::optional<TypedAddress> typed =
      FindTypedAddress(types(), whole, pointee, address->offset);
  if (!typed) {
    if (syntax().forbids_casts_in_constants && in_program_constant_) {
      Refuse(module()[address->global].span,
             Concat("in ", syntax().name,
                    ", a constant's initializer cannot point into this as another type"));
    }
    return Put('(', TypeOf(constant), ")((", module().types.WithPointee(TypeOf(global), ir::kU8),
               ')', Operand{global, kUnary}, " + ", address->offset, ')');
  }
  if (typed->is_past_end) Put('(');
  // A C array decays to its own address, so it needs no &.
  Put(context_.types.IsCArray(pointee) ? "" : "&");
  PrintDeclaredPlace(global, Use::kRead, kPostfix);
  for (const passes::pointers::PathStep& step : typed->path) {
    PrintSelector(whole, module().U32(step.index));
    whole = types().ElementOf(whole, step.index);
  }
  if (typed->is_past_end)
    Put(" + ", context_.types.IsCArray(pointee) ? types()[pointee].count : 1, ')');
}

// We give every literal exactly its IR type, so that C picks the same overloads and operators.
void ExpressionPrinter::PrintInteger(Value constant, Precedence context) {
  const ir::Type type = TypeInfo(constant);
  const uint64_t bits = module().constants[constant.constant()].bits;
  const int64_t value = SignExtend(bits, type.bits);
  if (type.bits < 32) {
    return PrintCast(TypeOf(constant), context, [&](Precedence) {
      Put(type.of_signed() ? value : static_cast<int64_t>(bits));
    });
  }
  if (type.bits == 64) context_.types.NameOf(TypeOf(constant));  // Records the need for int64.
  if (type.of_unsigned()) return Put(bits, type.bits == 64 ? "UL" : "u");

  const std::string_view suffix = type.bits == 64 ? "L" : "";
  if (bits == uint64_t{1} << (type.bits - 1)) {
    // C has no literal for the most negative integer.
    const Parentheses parentheses(*this, context, kAdditive);
    return Put(value + 1, suffix, " - 1");
  }
  const Parentheses parentheses(*this, context, value < 0 ? kUnary : kPostfix);
  Put(value, suffix);
}

void ExpressionPrinter::PrintFloat(Value constant, Precedence context) {
  const ir::TypeId type = TypeOf(constant);
  const uint32_t width = types()[type].bits;
  const uint64_t bits = module().constants[constant.constant()].bits;
  const double value = DecodeFloat(bits, width);
  if (width != 32) context_.types.NameOf(type);  // Records the need for fp16 or fp64.
  if (std::isfinite(value)) {
    const Parentheses parentheses(*this, context, std::signbit(value) ? kUnary : kPostfix);
    return Put(FormatFloat(value, width), width == 16 ? "h" : width == 32 ? "f" : "");
  }
  if (std::isnan(value) && !in_program_constant_) {
    // The macro NAN would lose the sign and the payload.
    return Put(dialect().BitcastFunction(type), '(',
               module().Bits(types().UnsignedLike(type), bits), ')');
  }
  // NVIDIA's INFINITY is not a constant expression.
  const std::string_view infinity = in_program_constant_ ? "__builtin_inff()" : "INFINITY";
  const auto print = [&](Precedence inner) {
    const Parentheses parentheses(*this, inner, std::signbit(value) ? kUnary : kPostfix);
    Put(std::signbit(value) ? "-" : "",
        std::isnan(value) ? SpellNan(bits, width) : std::string(infinity));
  };
  if (type != ir::kF32) return PrintCast(type, context, print);
  print(context);
}

// Returns the elements of a constant, a construct or a splat. A vector whose lanes are all equal
// gives just one, and a constant in braces omits its trailing zeros.
ir::ValueList ExpressionPrinter::ElementsOf(Value composite) const {
  if (composite.inst()) return function().operands(composite.inst());
  const ir::Type type = TypeInfo(composite);
  if (IsAggregate(TypeOf(composite))) return module().constants.Operands(composite.constant());
  ir::ValueList elements;
  for (uint32_t index = 0; index < type.count; ++index) {
    elements.push_back(module().Element(composite, index));
  }
  if (type.is_vector() && std::cmp_equal(std::ranges::count(elements, elements[0]), type.count)) {
    elements.resize(1);
  }
  return elements;
}

// Whether the type is initialized by a list in braces.
bool ExpressionPrinter::IsAggregate(ir::TypeId type) const {
  if (syntax().constructors == Constructors::kCalls) return false;
  return types()[type].is_array() || types()[type].is_struct() || context_.types.IsWrapped(type);
}

void ExpressionPrinter::PrintConstructor(Value composite, Precedence context) {
  const ir::TypeId type = TypeOf(composite);
  const bool is_literal = syntax().constructors == Constructors::kCompoundLiterals;
  const Parentheses parentheses(*this, context, is_literal ? kUnary : kPostfix);
  Put(is_literal ? "(" : "", type, is_literal ? ")" : "");
  if (IsAggregate(type)) return PrintBraces(composite);

  Put('(', ElementsOf(composite), ')');
}

void ExpressionPrinter::PrintInitializer(Value value) {
  if (dialect().PrintInitializer(value)) return;
  if (IsAggregate(TypeOf(value)) && (value.constant() || IsInlined(value, Op::kConstruct))) {
    PrintBraces(value);
  } else {
    Put(value);
  }
}

void ExpressionPrinter::PrintBraces(Value aggregate) {
  const std::string_view zeros = syntax().zeros;
  const ir::ValueList elements = ElementsOf(aggregate);
  if (elements.empty()) return Put(zeros);

  const ir::TypeId type = TypeOf(aggregate);
  if (types().IsUnion(type)) {
    // A constant's `bits` is the index of the member that it sets.
    const uint64_t member =
        aggregate.constant() ? module().constants[aggregate.constant()].bits : 0;
    Put("{.", context_.types.MembersOf(type)[member].name, " = ");
    PrintInitializer(elements[0]);
    return Put('}');
  }
  const bool wrapped = context_.types.IsWrapped(type);
  Put(wrapped ? "{{" : "{");
  for (size_t index = 0; index < elements.size(); ++index) {
    if (index != 0) Put(", ");
    const MemberLayout member =
        types()[type].is_struct() ? context_.types.MembersOf(type)[index] : MemberLayout();
    if (member.padding_before != 0) Put(zeros, ", ");
    PrintMember(elements[index], member.packed);
  }
  Put(wrapped ? "}}" : "}");
}

void ExpressionPrinter::PrintMember(Value value, bool packed) {
  if (packed && value.constant()) {
    // A constant's initializer cannot call a function.
    const std::string_view name = dialect().PackedName(TypeOf(value), Packed::kConstructor);
    return Put(name, name.empty() ? '{' : '(', module().Element(value, 0), ", ",
               module().Element(value, 1), ", ", module().Element(value, 2),
               name.empty() ? '}' : ')');
  }
  if (packed) return PrintPacked(value, packed);
  const bool may_wrap = value.constant() && !in_program_constant_;
  const std::string_view wrapper = may_wrap ? dialect().ElementWrapper(TypeOf(value)) : "";
  if (wrapper.empty()) return PrintInitializer(value);
  Put(wrapper, '(', value, ')');
}

std::string ExpressionPrinter::DeclareGlobal(ir::GlobalId global) {
  const ir::Global& variable = module()[global];
  const ir::Type pointer = types()[variable.type];
  Lines function_text = std::exchange(context_.out, {});
  context_.types.Declare(context_.out.text,
                         {Declaration::Role::kVariable, pointer.element,
                          context_.globals[global].text, variable.alignment, global});
  const bool is_ahead = defined_globals_[global] == Definition::kAhead;
  const bool is_initialized = pointer.space == ir::Space::kConstant ||
                              (variable.initializer && !GoesWithoutSaying(variable.initializer));
  if (!is_ahead && is_initialized) {
    Put(" = ");
    PrintInitializer(variable.initializer ? variable.initializer : module().Zero(pointer.element));
  }
  if (in_program_constant_ && !is_ahead) context_.out.WrapLine();
  return std::exchange(context_.out, std::move(function_text)).text;
}

// If the global belongs at program scope, defines it there, after the globals that it points to.
void ExpressionPrinter::DefineAtProgramScope(ir::GlobalId global) {
  if (context_.globals[global].is_declared) return;
  const Definition state = defined_globals_[global];
  if (state > Definition::kBegun || !IsAtProgramScope(module(), syntax(), global)) return;
  // If its initializer leads back to the global, we declare it ahead.
  defined_globals_[global] = state == Definition::kBegun ? Definition::kAhead : Definition::kBegun;
  const bool was_in_program_constant = std::exchange(in_program_constant_, true);
  const std::string declaration = DeclareGlobal(global);
  in_program_constant_ = was_in_program_constant;
  Append(context_.variables, state == Definition::kBegun ? "extern " : "", declaration, ";\n\n");
  defined_globals_[global] = Definition::kDeclared;
}

}  // namespace refract::text
