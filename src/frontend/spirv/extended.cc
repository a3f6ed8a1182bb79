// Translates the instructions of GLSL.std.450.

#include <spirv/unified1/GLSL.std.450.h>

#include "frontend/spirv/operand_rule.h"
#include "frontend/spirv/translator.h"

namespace refract::spirv_reader {
namespace {

using enum ir::Op;
using enum Takes;

// The set and the instruction's number come before the arguments.
constexpr size_t kFirstArgument = 2;

constexpr OperandRule kRules[] = {
    {GLSLstd450Round, kRoundEven, kFloats},
    {GLSLstd450RoundEven, kRoundEven, kFloats},
    {GLSLstd450Trunc, kTrunc, kFloats},
    {GLSLstd450Floor, kFloor, kFloats},
    {GLSLstd450Ceil, kCeil, kFloats},
    {GLSLstd450Fract, kFract, kFloats},
    {GLSLstd450FAbs, kAbs, kFloats},
    {GLSLstd450SAbs, kAbs, kSigned},
    {GLSLstd450FSign, kSign, kFloats},
    {GLSLstd450SSign, kSign, kSigned},
    {GLSLstd450FMin, kMin, kFloats},
    {GLSLstd450SMin, kMin, kSigned},
    {GLSLstd450UMin, kMin, kUnsigned},
    {GLSLstd450NMin, kMinNumber, kFloats},
    {GLSLstd450FMax, kMax, kFloats},
    {GLSLstd450SMax, kMax, kSigned},
    {GLSLstd450UMax, kMax, kUnsigned},
    {GLSLstd450NMax, kMaxNumber, kFloats},
    {GLSLstd450FClamp, kClamp, kFloats},
    {GLSLstd450SClamp, kClamp, kSigned},
    {GLSLstd450UClamp, kClamp, kUnsigned},
    {GLSLstd450FMix, kMix, kFloats},
    {GLSLstd450Step, kStep, kFloats},
    {GLSLstd450SmoothStep, kSmoothStep, kFloats},
    {GLSLstd450Fma, kFma, kFloats},

    {GLSLstd450Radians, kRadians, kFloats},
    {GLSLstd450Degrees, kDegrees, kFloats},
    {GLSLstd450Sin, kSin, kFloats},
    {GLSLstd450Cos, kCos, kFloats},
    {GLSLstd450Tan, kTan, kFloats},
    {GLSLstd450Asin, kAsin, kFloats},
    {GLSLstd450Acos, kAcos, kFloats},
    {GLSLstd450Atan, kAtan, kFloats},
    {GLSLstd450Atan2, kAtan2, kFloats},
    {GLSLstd450Sinh, kSinh, kFloats},
    {GLSLstd450Cosh, kCosh, kFloats},
    {GLSLstd450Tanh, kTanh, kFloats},
    {GLSLstd450Asinh, kAsinh, kFloats},
    {GLSLstd450Acosh, kAcosh, kFloats},
    {GLSLstd450Atanh, kAtanh, kFloats},
    {GLSLstd450Pow, kPow, kFloats},
    {GLSLstd450Exp, kExp, kFloats},
    {GLSLstd450Log, kLog, kFloats},
    {GLSLstd450Exp2, kExp2, kFloats},
    {GLSLstd450Log2, kLog2, kFloats},
    {GLSLstd450Sqrt, kSqrt, kFloats},
    {GLSLstd450InverseSqrt, kInverseSqrt, kFloats},

    {GLSLstd450Determinant, kDeterminant, kFloats},
    {GLSLstd450Length, kLength, kFloats},
    {GLSLstd450Distance, kDistance, kFloats},
    {GLSLstd450Cross, kCross, kFloats},

    {GLSLstd450PackSnorm4x8, kPack4x8Snorm, kFloats},
    {GLSLstd450PackUnorm4x8, kPack4x8Unorm, kFloats},
    {GLSLstd450PackSnorm2x16, kPack2x16Snorm, kFloats},
    {GLSLstd450PackUnorm2x16, kPack2x16Unorm, kFloats},
    {GLSLstd450PackHalf2x16, kPack2x16Float, kFloats},
    {GLSLstd450UnpackSnorm4x8, kUnpack4x8Snorm, kUnsigned},
    {GLSLstd450UnpackUnorm4x8, kUnpack4x8Unorm, kUnsigned},
    {GLSLstd450UnpackSnorm2x16, kUnpack2x16Snorm, kUnsigned},
    {GLSLstd450UnpackUnorm2x16, kUnpack2x16Unorm, kUnsigned},
    {GLSLstd450UnpackHalf2x16, kUnpack2x16Float, kUnsigned},

    {GLSLstd450FindILsb, kFirstTrailingBit, kIntegers},
    {GLSLstd450FindSMsb, kFirstLeadingBit, kSigned},
    {GLSLstd450FindUMsb, kFirstLeadingBit, kUnsigned},
};

// The IR has these only for vectors.
constexpr OperandRule kGeometryRules[] = {
    {GLSLstd450Normalize, kNormalize, kFloats},
    {GLSLstd450FaceForward, kFaceForward, kFloats},
    {GLSLstd450Reflect, kReflect, kFloats},
    {GLSLstd450Refract, kRefract, kFloats},
};

Value Argument(Translator& t, size_t index) { return t.Operand(kFirstArgument + index); }

// A scalar becomes a vector that lies along the x axis.
Value ApplyGeometry(Translator& t, Op op) {
  ValueList operands = TakeOperands(t, kFloats, kFirstArgument);
  const TypeId type = t.TypeOf(operands[0]);
  if (!t.types()[type].is_scalar()) return t.Apply(op, operands);
  for (size_t index = 0; index < operands.size(); ++index) {
    if (op == kRefract && index == 2) continue;  // The ratio is always a scalar.
    operands[index] =
        t.Assemble(t.types().Vector(type, 2), {operands[index], t.module().Zero(type)});
  }
  return t.Part(t.Apply(op, operands), 0U);
}

// The determinant of what is left without that column and that row.
Value Minor(Builder& b, Value matrix, uint32_t column, uint32_t row) {
  const uint32_t size = b.TypeInfo(matrix).count;
  SmallVector<uint32_t> rows;
  ValueList columns;
  for (uint32_t index = 0; index < size; ++index) {
    if (index != row) rows.push_back(index);
  }
  for (uint32_t index = 0; index < size; ++index) {
    if (index != column) columns.push_back(b.Swizzle(b.Extract(matrix, index), rows));
  }
  if (size == 2) return columns[0];
  const TypeId rest = b.types().Matrix(b.types().ScalarOf(b.TypeOf(matrix)), size - 1, size - 1);
  return b.Emit(kDeterminant, {b.Construct(rest, columns)});
}

// The inverse is the transposed matrix of cofactors, divided by the determinant.
FunctionId DefineInverse(ir::Module& module, TypeId type, Span span) {
  const FunctionId id = module.AddFunction("inverse", type);
  Builder b(module, module[id]);
  b.SetSpan(span);
  const Value matrix = module[id].AddParameter(type, module.names.Intern("m"));
  const ir::Type shape = module.types[type];
  ValueList columns;
  for (uint32_t column = 0; column < shape.count; ++column) {
    ValueList cofactors;
    for (uint32_t row = 0; row < shape.count; ++row) {
      const Value minor = Minor(b, matrix, /*column=*/row, /*row=*/column);
      cofactors.push_back((row + column) % 2 == 0 ? minor : b.Emit(kNeg, {minor}));
    }
    columns.push_back(b.Named("column", b.Construct(shape.element, cofactors)));
  }
  const Value determinant = b.Emit(kDeterminant, {matrix});
  const Value scale = b.Emit(kDiv, {b.Like(determinant, 1), determinant});
  b.Emit(kReturn, {b.Emit(kMatrixScale, {b.Construct(type, columns), scale})});
  return id;
}

Value Invert(Translator& t) {
  const Value matrix = Argument(t, 0);
  const TypeId type = t.TypeOf(matrix);
  if (!t.types()[type].is_matrix() || Transposed(t.types(), type) != type) {
    t.inst().Reject("only a square matrix has an inverse");
  }
  FunctionId& inverse = t.context().inverses[type];
  if (!inverse) inverse = DefineInverse(t.module(), type, t.span());
  return t.Call(inverse, {matrix});
}

// Returns the two results of Modf or Frexp.
ExtendedResult Split(Translator& t, bool by_exponent) {
  const Value value = Argument(t, 0);
  if (by_exponent) return {t.Apply(kFrexpFraction, {value}), t.Apply(kFrexpExponent, {value})};
  const Value whole = t.Apply(kTrunc, {value});
  return {t.Apply(kSub, {value, whole}), whole};
}

}  // namespace

ExtendedResult TranslateExtended(Translator& t) {
  const Instruction& inst = t.inst();
  const std::string set =
      t.context().listing.Definition(inst[0], spv::OpExtInstImport, inst).StringAt(0);
  if (set != "GLSL.std.450") inst.Unsupported("the instruction set '", set, '\'');
  const Word number = inst[1];
  if (const OperandRule* rule = FindRule(kRules, number)) {
    const Flags flags = rule->op == kFma ? PrecisionOf(t) : Flags::kNone;
    return {t.Apply(rule->op, TakeOperands(t, rule->takes, kFirstArgument), flags)};
  }
  if (const OperandRule* rule = FindRule(kGeometryRules, number)) {
    return {ApplyGeometry(t, rule->op)};
  }
  switch (number) {
    case GLSLstd450NClamp:
      return {t.Apply(kMinNumber,
                      {t.Apply(kMaxNumber, {Argument(t, 0), Argument(t, 1)}), Argument(t, 2)})};
    case GLSLstd450Ldexp:
      return {t.Apply(kLdexp, {Argument(t, 0), t.ToWords(ir::kI32, Argument(t, 1))})};
    case GLSLstd450MatrixInverse:
      return {Invert(t)};
    case GLSLstd450Modf:
    case GLSLstd450Frexp:
      return Split(t, number == GLSLstd450Frexp);
    case GLSLstd450ModfStruct:
    case GLSLstd450FrexpStruct: {
      const auto [first, second] = Split(t, number == GLSLstd450FrexpStruct);
      return {MakePair(t, first, second)};
    }
    case GLSLstd450PackDouble2x32:
    case GLSLstd450UnpackDouble2x32: {
      const TypeId type = t.result_type();
      return {t.Apply(kBitcast, type, {Argument(t, 0)})};
    }
    default:
      inst.Unsupported("GLSL.std.450's ", Spell(Kind::kGLSLstd450, number));
  }
}

}  // namespace refract::spirv_reader
