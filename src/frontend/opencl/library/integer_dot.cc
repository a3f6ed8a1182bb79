// The functions of cl_khr_integer_dot_product, on four bytes in a vector or in a word.

#include "frontend/opencl/library/library.h"

namespace refract::opencl_library {
namespace {

struct FourBytes {
  Value word;
  bool is_signed;
};

Value Unpack(Builder& builder, FourBytes bytes) {
  const Op op = bytes.is_signed ? Op::kUnpack4xI8 : Op::kUnpack4xU8;
  return ConvertLanes(builder, ir::kI32, builder.Emit(op, {bytes.word}));
}

Value Dot(Builder& builder, FourBytes a, FourBytes b) {
  if (a.is_signed == b.is_signed) {
    return builder.Emit(a.is_signed ? Op::kDot4I8Packed : Op::kDot4U8Packed, {a.word, b.word});
  }
  return builder.Emit(Op::kDot, {Unpack(builder, a), Unpack(builder, b)});
}

}  // namespace

Emitted EmitIntegerDot(Library& library, Builder& builder, const Call& call) {
  std::string_view name = call.name;
  if (!Consume(name, "dot") || !builder.types()[call.result].of_integers()) return std::nullopt;
  const bool accumulates = Consume(name, "_acc_sat");
  // In a name such as dot_4x8packed_us_int, the next two letters give the operands' signs.
  const bool is_packed = Consume(name, "_4x8packed_");
  const auto operand = [&](size_t index) -> FourBytes {
    const Value given = call.arguments[index];
    if (is_packed) return {given, name[index] == 's'};
    return {builder.Bitcast(ir::kU32, given), builder.TypeInfo(given).of_signed()};
  };
  const FourBytes first = operand(0);
  const Value product = Dot(builder, first, operand(1));
  if (!accumulates) return product;
  const ir::ValueList terms = {product, call.arguments[2]};
  return EmitLanewise(library, builder, {"add_sat", call.result, terms});
}

}  // namespace refract::opencl_library
