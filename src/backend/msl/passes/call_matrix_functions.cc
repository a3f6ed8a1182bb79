#include "backend/msl/passes/call_matrix_functions.h"

#include "backend/text/passes/polyfills.h"
#include "base/concat.h"
#include "ir/ops/formula.h"
#include "ir/rewrite.h"
#include "ir/subgroup_matrix.h"

namespace refract::msl {
namespace {

using text::CallIntrinsic;

// Every GPU that has SIMD-group matrices has SIMD groups of this size.
constexpr uint32_t kSimdWidth = 32;

constexpr std::string_view kMultiply = "simdgroup_multiply(*$0, $1, $2)";
constexpr std::string_view kMultiplyAdd = "simdgroup_multiply_accumulate(*$0, $1, $2, $3)";

// Metal takes a pointer to the first component, and counts the stride in components.
void Transfer(Builder& b, InstId inst, std::string_view start, Value matrix) {
  const ir::Types& types = b.types();
  const ValueList operands = b.function().operands(inst);
  const TypeId component = types[ir::MovedMatrix(b.module(), b.function(), inst)].element;
  const Value first =
      b.Emit(Op::kAccess, {operands[ir::kMatrixArray], operands[ir::kMatrixOffset]});
  const ir::Type pointer = b.TypeInfo(first);
  const TypeId element = pointer.element;
  // A matrix would show the padding, which the zeroing of workgroup memory does not reach.
  if (pointer.space == Space::kWorkgroup && types[element].lanes() == 3) {
    Refuse(b.span(),
           "Metal leaves the padding of a workgroup array of vec3 undefined, so it cannot hold a "
           "subgroup matrix; use vec4");
  }
  // A cast in the IR would make the printer state the layout of types, which a matrix does not
  // have.
  const std::string cast =
      element == component ? ""
                           : Concat('(', pointer.access == ir::Access::kRead ? "const " : "",
                                    pointer.space == Space::kWorkgroup ? "threadgroup " : "device ",
                                    component == ir::kF16 ? "half*)" : "float*)");
  const uint32_t from = types.Stride(element);
  const uint32_t to = types[component].size;
  Value stride = operands[ir::kMatrixStride];
  if (from != to)
    stride = ir::Formula(b)(from > to ? Op::kMul : Op::kDiv,
                            {stride, b.U32(from > to ? from / to : to / from)});
  CallIntrinsic(b, Concat(start, ", ", cast, "$1, $2, ulong2(0), $3)"), ir::kVoid,
                {matrix, first, stride, operands[ir::kMatrixByColumns]});
}

void CallFunction(Builder& b, InstId inst) {
  ir::Function& function = b.function();
  const Op op = function.op(inst);
  const TypeId type = function[inst].type;
  const ValueList operands = function.operands(inst);
  if (op == Op::kSubgroupMatrixStore) {
    Transfer(b, inst, "simdgroup_store($0", operands[ir::kStoredMatrix]);
    return function.Remove(inst);
  }
  const std::string name = SubgroupMatrixName(b.types()[type], b.span());
  const Value result = b.Named("result", b.Var(type));
  const auto diagonal = [&](Value scalar) {
    return CallIntrinsic(b, Concat(name, "($0)"), type, {scalar});
  };
  if (op == Op::kSubgroupMatrixLoad) {
    Transfer(b, inst, "simdgroup_load(*$0", result);
  } else if (op == Op::kSubgroupMatrixMultiply) {
    CallIntrinsic(b, kMultiply, ir::kVoid, {result, operands[0], operands[1]});
  } else if (op == Op::kSubgroupMatrixMultiplyAdd) {
    CallIntrinsic(b, kMultiplyAdd, ir::kVoid, {result, operands[0], operands[1], operands[2]});
  } else if (op == Op::kSubgroupMatrixScalarMul) {
    CallIntrinsic(b, kMultiply, ir::kVoid, {result, diagonal(operands[1]), operands[0]});
  } else {
    // The matrix is only added, so an infinity in it does not spread to other components.
    const Value sign = b.Like(operands[1], op == Op::kSubgroupMatrixScalarAdd ? 1 : -1);
    CallIntrinsic(b, kMultiplyAdd, ir::kVoid,
                  {result, diagonal(operands[1]), b.Emit(Op::kSubgroupMatrixFill, type, {sign}),
                   operands[0]});
  }
  function.Replace(inst, b.Load(result));
}

void RequireWholeGroups(const ir::Module& module) {
  const std::vector<EntryPoint>& declared = module.interface.declared.entry_points;
  for (size_t index = 0; index < declared.size(); ++index) {
    const ir::EntryPoint& entry = module.entry_points[index];
    if (declared[index].subgroup_matrices.empty() ||
        module.IntegerOf(entry.workgroup_size[0]).value_or(0) % kSimdWidth == 0)
      continue;
    Refuse(module[entry.function].span,
           Concat("on Metal, subgroup matrices need a workgroup whose width is a multiple of ",
                  kSimdWidth));
  }
}

}  // namespace

std::string SubgroupMatrixName(const ir::Type& matrix, Span span) {
  if ((matrix.element != ir::kF32 && matrix.element != ir::kF16) || matrix.count != 8 ||
      matrix.rows() != 8)
    Refuse(span, "Metal's subgroup matrices are 8 by 8, and hold 'f32' or 'f16'");
  return matrix.element == ir::kF32 ? "simdgroup_float8x8" : "simdgroup_half8x8";
}

void CallMatrixFunctions(ir::Module& module) {
  RequireWholeGroups(module);
  ir::ForEach(module, ir::kSubgroupMatrixOps - ir::OpSet{Op::kSubgroupMatrixFill}, CallFunction);
}

}  // namespace refract::msl
