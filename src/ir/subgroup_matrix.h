// What the front end, the passes and the writers all need to know about subgroup matrices.
#pragma once

#include <cstdint>

#include "ir/queries.h"

namespace refract::ir {

// The operands of subgroup_matrix_load and subgroup_matrix_store. In memory a matrix is a series of
// lines, which are either its rows or its columns.
enum MatrixOperand : uint8_t {
  kMatrixArray,   // A pointer to an array of numbers or of vectors, whose bytes are the components.
  kMatrixOffset,  // A u32: the element at which the first line starts.
  kMatrixStride,  // A u32: the number of elements from the start of one line to that of the next.
  kMatrixByColumns,  // A constant bool.
  kStoredMatrix,
};

inline constexpr OpSet kMatrixTransfers = {Op::kSubgroupMatrixLoad, Op::kSubgroupMatrixStore};

struct MatrixLines {
  uint32_t count;
  uint32_t length;  // In elements of the array, rounded up.
};

inline MatrixLines LinesOf(const Type& matrix, bool by_columns, uint32_t element_stride) {
  const uint32_t count = by_columns ? matrix.count : matrix.rows();
  return {count, (((matrix.size / count) - 1) / element_stride) + 1};
}

// The type of the matrix that a load or a store moves.
inline TypeId MovedMatrix(const Module& module, const Function& function, InstId transfer) {
  if (function.op(transfer) == Op::kSubgroupMatrixLoad) return function[transfer].type;
  return module.TypeOf(function, function.operand(transfer, kStoredMatrix));
}

inline MatrixLines LinesOf(const Module& module, const Function& function, InstId transfer) {
  const Types& types = module.types;
  const TypeId array =
      types.Pointee(module.TypeOf(function, function.operand(transfer, kMatrixArray)));
  return LinesOf(types[MovedMatrix(module, function, transfer)],
                 !module.IsZero(function.operand(transfer, kMatrixByColumns)),
                 types.Stride(types[array].element));
}

// The type of the scalars that ops take for this matrix.
inline TypeId ShaderScalarOf(const Type& matrix) {
  return matrix.element == kI8 ? kI32 : matrix.element == kU8 ? kU32 : matrix.element;
}

// Whether left * right is defined, and has the shape of `result`.
inline bool IsProduct(const Type& left, const Type& right, const Type& result) {
  const auto is = [](const Type& type, MatrixUse use) {
    return type.is_subgroup_matrix() && type.use == use;
  };
  return is(left, MatrixUse::kLeft) && is(right, MatrixUse::kRight) &&
         is(result, MatrixUse::kResult) && left.element == right.element &&
         left.count == right.rows() && left.rows() == result.rows() && right.count == result.count;
}

inline bool MayHaveSubgroupMatrices(const Module& module) {
  return HasType(module, [](const Type& type) { return type.is_subgroup_matrix(); });
}

}  // namespace refract::ir
