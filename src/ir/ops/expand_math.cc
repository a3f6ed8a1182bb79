#include <array>
#include <numbers>

#include "ir/ops/expansions.h"
#include "ir/ops/formula.h"

namespace refract::ir {
namespace {

using enum Op;

Value ByColumn(Builder& b, Op op, TypeId result, Values operands) {
  const Formula f(b);
  return f.Build(result, [&](uint32_t column) {
    return f(op, {b.Extract(operands[0], column), b.Extract(operands[1], column)});
  });
}

// Returns the determinant of the submatrix made of the columns from `first_column` on, and of the
// rows whose bits are set in `rows`.
Value Minor(Builder& b, const ValueList& columns, uint32_t first_column, uint32_t rows) {
  const Formula f(b);
  Value total;
  bool subtract = false;
  for (uint32_t row = 0; row < columns.size(); ++row) {
    const uint32_t bit = 1U << row;
    if ((rows & bit) == 0) continue;
    const Value entry = b.Extract(columns[first_column], row);
    if (rows == bit) return entry;
    const Value term = f(kMul, {entry, Minor(b, columns, first_column + 1, rows & ~bit)});
    total = total ? f(subtract ? kSub : kAdd, {total, term}) : term;
    subtract = !subtract;
  }
  return total;
}

ValueList Columns(Builder& b, Value matrix) {
  ValueList columns;
  for (uint32_t column = 0; column < b.TypeInfo(matrix).count; ++column) {
    columns.push_back(b.Extract(matrix, column));
  }
  return columns;
}

}  // namespace

Value ExpandClamp(Builder& b, TypeId /*result*/, Values operands) {
  const Formula f(b);
  return f(kMin, {f(kMax, {operands[0], operands[1]}), operands[2]});
}

Value ExpandSaturate(Builder& b, TypeId /*result*/, Values operands) {
  const Value x = operands[0];
  return b.Emit(kClamp, {x, b.Like(x, 0), b.Like(x, 1)});
}

Value ExpandFract(Builder& b, TypeId /*result*/, Values operands) {
  return b.Emit(kSub, {operands[0], b.Emit(kFloor, operands)});
}

Value ExpandFma(Builder& b, TypeId /*result*/, Values operands) {
  return b.Emit(kAdd, {b.Emit(kMul, {operands[0], operands[1]}), operands[2]});
}

Value ExpandMix(Builder& b, TypeId /*result*/, Values operands) {
  const Formula f(b);
  const Value t = operands[2];
  return f(kAdd, {f(kMul, {operands[0], f(kSub, {b.Like(t, 1), t})}), f(kMul, {operands[1], t})});
}

Value ExpandStep(Builder& b, TypeId result, Values operands) {
  return b.Convert(result, b.Emit(kLe, operands));
}

Value ExpandSmoothStep(Builder& b, TypeId /*result*/, Values operands) {
  const Formula f(b);
  const Value low = operands[0];
  const Value t =
      f(kSaturate, {f(kDiv, {f(kSub, {operands[2], low}), f(kSub, {operands[1], low})})});
  return f(kMul, {f(kMul, {t, t}), f(kSub, {b.Like(t, 3), f(kMul, {b.Like(t, 2), t})})});
}

Value ExpandDegrees(Builder& b, TypeId /*result*/, Values operands) {
  return b.Emit(kMul, {operands[0], b.FloatLike(operands[0], 180 / std::numbers::pi)});
}

Value ExpandRadians(Builder& b, TypeId /*result*/, Values operands) {
  return b.Emit(kMul, {operands[0], b.FloatLike(operands[0], std::numbers::pi / 180)});
}

Value ExpandDot(Builder& b, TypeId /*result*/, Values operands) {
  return Formula(b).Reduce(kAdd, b.Emit(kMul, operands));
}

Value ExpandCross(Builder& b, TypeId /*result*/, Values operands) {
  constexpr std::array<uint32_t, 3> kYzx = {1, 2, 0};
  constexpr std::array<uint32_t, 3> kZxy = {2, 0, 1};
  const Formula f(b);
  return f(kSub, {f(kMul, {b.Swizzle(operands[0], kYzx), b.Swizzle(operands[1], kZxy)}),
                  f(kMul, {b.Swizzle(operands[0], kZxy), b.Swizzle(operands[1], kYzx)})});
}

Value ExpandLength(Builder& b, TypeId /*result*/, Values operands) {
  const Value x = operands[0];
  return b.TypeInfo(x).is_scalar() ? b.Emit(kAbs, {x}) : b.Emit(kSqrt, {b.Emit(kDot, {x, x})});
}

Value ExpandDistance(Builder& b, TypeId /*result*/, Values operands) {
  return b.Emit(kLength, {b.Emit(kSub, operands)});
}

Value ExpandNormalize(Builder& b, TypeId /*result*/, Values operands) {
  const Formula f(b);
  return f(kDiv, {operands[0], f.Spread(f(kLength, operands), operands[0])});
}

Value ExpandFaceForward(Builder& b, TypeId /*result*/, Values operands) {
  const Formula f(b);
  const Value facing = f(kDot, {operands[1], operands[2]});
  return f(kSelect, {f(kLt, {facing, b.Like(facing, 0)}), operands[0], f(kNeg, {operands[0]})});
}

Value ExpandReflect(Builder& b, TypeId /*result*/, Values operands) {
  const Formula f(b);
  const Value normal = operands[1];
  const Value cosine = f(kDot, operands);
  return f(kSub, {operands[0],
                  f(kMul, {f.Spread(f(kMul, {b.Like(cosine, 2), cosine}), normal), normal})});
}

Value ExpandRefract(Builder& b, TypeId /*result*/, Values operands) {
  const Formula f(b);
  const Value incident = operands[0];
  const Value normal = operands[1];
  const Value eta = operands[2];
  const Value zero = b.Like(eta, 0);
  const Value one = b.Like(eta, 1);
  const Value cosine = f(kDot, {normal, incident});
  const Value k =
      f(kSub, {one, f(kMul, {f(kMul, {eta, eta}), f(kSub, {one, f(kMul, {cosine, cosine})})})});
  // With total reflection the result is zero, and a zero ratio keeps the unused steps finite.
  const Value reflects = f(kLt, {k, zero});
  const Value ratio = f(kSelect, {reflects, zero, eta});
  const Value bend = f(kAdd, {f(kMul, {ratio, cosine}), f(kSqrt, {f(kMax, {k, zero})})});
  return f(kSub, {f(kMul, {f.Spread(ratio, incident), incident}),
                  f(kMul, {f.Spread(bend, normal), normal})});
}

Value ExpandMatrixAdd(Builder& b, TypeId result, Values operands) {
  return ByColumn(b, kAdd, result, operands);
}

Value ExpandMatrixSub(Builder& b, TypeId result, Values operands) {
  return ByColumn(b, kSub, result, operands);
}

Value ExpandMatrixScale(Builder& b, TypeId result, Values operands) {
  const Formula f(b);
  return f.Build(result, [&](uint32_t index) {
    const Value column = b.Extract(operands[0], index);
    return f(kMul, {column, f.Spread(operands[1], column)});
  });
}

Value ExpandMatrixTimesVector(Builder& b, TypeId /*result*/, Values operands) {
  const Formula f(b);
  Value total;
  for (uint32_t index = 0; index < b.TypeInfo(operands[0]).count; ++index) {
    const Value column = b.Extract(operands[0], index);
    const Value term = f(kMul, {column, f.Spread(b.Extract(operands[1], index), column)});
    total = total ? f(kAdd, {total, term}) : term;
  }
  return total;
}

Value ExpandVectorTimesMatrix(Builder& b, TypeId result, Values operands) {
  const Formula f(b);
  return f.Build(result, [&](uint32_t column) {
    return f(kDot, {operands[0], b.Extract(operands[1], column)});
  });
}

Value ExpandMatrixTimesMatrix(Builder& b, TypeId result, Values operands) {
  const Formula f(b);
  return f.Build(result, [&](uint32_t column) {
    return f(kMatrixTimesVector, {operands[0], b.Extract(operands[1], column)});
  });
}

Value ExpandTranspose(Builder& b, TypeId result, Values operands) {
  const Formula f(b);
  const ValueList columns = Columns(b, operands[0]);
  return f.Build(result, [&](uint32_t row) {
    return f.Build(b.types().ElementOf(result),
                   [&](uint32_t column) { return b.Extract(columns[column], row); });
  });
}

Value ExpandDeterminant(Builder& b, TypeId /*result*/, Values operands) {
  const ValueList columns = Columns(b, operands[0]);
  return Minor(b, columns, 0, (1U << columns.size()) - 1);
}

}  // namespace refract::ir
