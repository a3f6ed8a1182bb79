// Translates the dot products of integers, from OpSDot to OpSUDotAccSat.

#include "base/numbers.h"
#include "frontend/spirv/translator.h"

namespace refract::spirv_reader {
namespace {

using enum ir::Op;

// Returns the operand as a vector whose lanes have the type `scalar`. A word holds four bytes.
Value Factor(Translator& t, size_t position, bool is_signed, TypeId scalar) {
  Value value = t.Operand(position);
  if (t.TypeInfo(value).is_scalar()) {
    value = t.Apply(is_signed ? kUnpack4xI8 : kUnpack4xU8, {t.Unsigned(value)});
  }
  value = is_signed ? t.Signed(value) : t.Unsigned(value);
  return t.Convert(t.types().WithScalar(t.TypeOf(value), scalar), value);
}

// A sum has wrapped if it moved against the sign of what was added.
Value AddSaturating(Translator& t, Value start, Value amount) {
  const TypeId type = t.TypeOf(start);
  const uint64_t ones = LowBits(t.types()[type].bits);
  const Value sum = t.Apply(kAdd, {start, amount});
  const Value fell = t.Apply(kLt, {sum, start});
  if (!t.types()[type].of_signed()) {
    return t.Apply(kSelect, {fell, t.module().Bits(type, ones), sum});
  }
  const Value is_negative = t.Apply(kLt, {amount, t.Like(amount, 0)});
  const Value highest = t.module().Bits(type, ones >> 1);
  const Value limit = t.Apply(kSelect, {is_negative, t.Apply(kNot, {highest}), highest});
  return t.Apply(kSelect, {t.Apply(kNe, {fell, is_negative}), limit, sum});
}

}  // namespace

Value TranslateDotProduct(Translator& t) {
  const spv::Op op = t.inst().op;
  if (op < spv::OpSDot || op > spv::OpSUDotAccSat) return {};
  const bool first_is_signed = op != spv::OpUDot && op != spv::OpUDotAccSat;
  const bool second_is_signed = op == spv::OpSDot || op == spv::OpSDotAccSat;
  const TypeId type = t.WithSign(t.result_type(), first_is_signed);
  if (!t.types()[type].is_scalar()) t.inst().Reject("its result is not a scalar");
  const Value product =
      t.Apply(kDot, {Factor(t, 0, first_is_signed, type), Factor(t, 1, second_is_signed, type)});
  return op < spv::OpSDotAccSat ? product : AddSaturating(t, t.As(type, t.Operand(2)), product);
}

}  // namespace refract::spirv_reader
