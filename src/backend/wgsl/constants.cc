#include <cmath>

#include "backend/wgsl/dialect.h"
#include "base/ascii.h"
#include "base/float_text.h"
#include "base/numbers.h"

namespace refract::wgsl_writer {
namespace {

using enum text::Precedence;

// WGSL reads a literal as a double first, and may then round it either way, or refuse one just
// above the type's largest value. So we give all the digits unless the short form is sure to be
// right.
std::string FormatLiteral(double value, uint32_t bits) {
  std::string text = FormatFloat(value, bits);
  double read = 0;
  FloatFromChars(text, read, std::chars_format::general);
  const bool is_right = read == value || (bits == 32 && std::abs(read) < LargestFloat(bits) &&
                                          RoundToFloat(read, bits) == value);
  return is_right ? text : FormatFloat(value, 64);
}

}  // namespace

bool Dialect::PrintConstant(Value constant, text::Precedence context) {
  const ir::Constant record = module().constants[constant.constant()];
  const ir::Type type = types()[record.type];
  if (type.is_scalar()) NameOf(record.type);
  if (record.kind == ir::ConstantKind::kOverride) {
    Put(override_names_[record.bits]);
  } else if (record.kind == ir::ConstantKind::kExpression) {
    PrintOverrideExpression(record, module().constants.Operands(constant.constant()), context);
  } else if (!type.is_scalar() && !type.is_vector() && module().IsZero(constant)) {
    Put(record.type, "()");
  } else if (StartsWithPadding(record.type)) {
    ValueList members;
    for (uint32_t index = 0; index < type.count; ++index)
      members.push_back(module().Element(constant, index));
    PrintOwnForm(Op::kConstruct, record.type, members);
  } else if (type.is_scalar() && type.of_floats()) {
    PrintFloat(constant, context);
  } else if (module().IntegerOf(constant) == INT32_MIN) {
    Put("i32(", INT32_MIN, ')');
  } else {
    return false;  // An integer without a suffix becomes an i32 wherever nothing else decides.
  }
  return true;
}

void Dialect::PrintFloat(Value constant, text::Precedence context) {
  const double value = *module().FloatOf(constant);
  const uint32_t bits = TypeInfo(constant).bits;
  if (!std::isfinite(value)) {
    Refuse(context_.types.span(), "in WGSL, an override cannot depend on an infinity or a NaN");
  }
  const Parentheses parentheses(*this, context, std::signbit(value) ? kUnary : kPostfix);
  Put(FormatLiteral(value, bits), bits == 16 ? 'h' : 'f');
}

// Prints what follows the first operand of an extract or a swizzle.
void Dialect::PrintSelector(Values operands) {
  const TypeId composite = TypeOf(operands[0]);
  if (types()[composite].is_struct()) {
    return Put('.', context_.types.MembersOf(composite)[*module().IntegerOf(operands[1])].name);
  }
  if (operands.size() == 2) return Put('[', operands[1], ']');
  Put('.');
  for (const Value lane : operands.subspan(1)) Put("xyzw"[*module().IntegerOf(lane)]);
}

void Dialect::PrintOverrideExpression(const ir::Constant& expression, Values operands,
                                      text::Precedence context) {
  const Op op = expression.op == Op::kSplat ? Op::kConstruct : expression.op;
  if (PrintOwnForm(op, expression.type, operands)) return;
  if (op == Op::kExtract || op == Op::kSwizzle) {
    Put(text::Postfix(operands[0]));
    return PrintSelector(operands);
  }
  const ir::Type type = TypeInfo(operands[0]);
  const std::string_view spelling = Spelling(op, type);
  if (spelling.empty()) {
    Refuse(expression.span, Concat("WGSL cannot apply '", ir::Info(op).name, "' to an override"));
  }
  if (IsLetter(spelling[0])) return Put(spelling, '(', operands, ')');

  // Angle brackets without parentheses could be read as a template list.
  const bool has_bracket = spelling.find_first_of("<>") != std::string_view::npos;
  const Parentheses parentheses(*this, has_bracket ? kPostfix : context, kConditional);
  if (operands.size() == 1) {
    return Put(spelling == "-" && type.of_unsigned() ? "0u - " : spelling,
               text::Postfix(operands[0]));
  }
  Put(text::Unary(operands[0]), ' ', spelling, ' ');
  if (!ir::kShiftOps.Has(op) || TypeInfo(operands[1]).of_unsigned())
    return Put(text::Unary(operands[1]));
  Put(types().UnsignedLike(TypeOf(operands[1])), '(', operands[1], ')');
}

}  // namespace refract::wgsl_writer
