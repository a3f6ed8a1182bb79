#include "frontend/wgsl/check/subgroup_matrices.h"

#include <span>

#include "frontend/wgsl/check/byte_arithmetic.h"
#include "frontend/wgsl/check/overloads.h"
#include "frontend/wgsl/check/type_specifiers.h"
#include "ir/subgroup_matrix.h"

namespace refract::wgsl {
namespace {

// An 8-bit component takes a 32-bit scalar, which is clamped to the component's range.
Operand CheckScalar(Context& context, const ir::Type& matrix, const Operand& given) {
  const TypeId type = ir::ShaderScalarOf(matrix);
  const Operand scalar = Convert(context, given, type, "the scalar");
  if (type == matrix.element) return scalar;
  const int64_t lowest = type == ir::kI32 ? INT8_MIN : 0;
  const auto bound = [&](int64_t value) {
    return Constant(context, context.module.Integer(type, value), given.span);
  };
  return Apply(context, Op::kClamp, type, {scalar, bound(lowest), bound(lowest + UINT8_MAX)},
               given.span);
}

Operand CheckScalarOp(Context& context, const Call& call) {
  if (call.template_arguments.count != 0 || call.arguments.size() != 2 ||
      !context.types[call.arguments[0].type].is_subgroup_matrix()) {
    FailOverload(context, call,
                 {Concat(call.name, "(T, scalar) -> T, where T is a subgroup matrix")});
  }
  const Operand matrix = call.arguments[0];
  const Operand scalar = CheckScalar(context, context.types[matrix.type], call.arguments[1]);
  return Apply(context, call.op, matrix.type, {matrix, scalar}, call.span);
}

// Returns the type of the product, or void if the call does not say. The proposal's template
// argument is that type, and Dawn's is its component.
TypeId ProductType(Context& context, const Call& call) {
  const std::span<const ExpressionId> templates = context.ast[call.template_arguments];
  const bool accumulates = call.op == Op::kSubgroupMatrixMultiplyAdd;
  if (templates.size() > 1 || call.arguments.size() != (accumulates ? 3 : 2)) return ir::kVoid;
  const TypeId stated = templates.empty() ? ir::kVoid : CheckType(context, templates[0]);
  if (accumulates)
    return templates.empty() || stated == call.arguments[2].type ? call.arguments[2].type
                                                                 : ir::kVoid;
  const ir::Type left = context.types[call.arguments[0].type];
  const ir::Type right = context.types[call.arguments[1].type];
  const ir::Type component = context.types[stated];
  if (!component.is_scalar() || !left.is_subgroup_matrix() || !right.is_subgroup_matrix())
    return stated;
  if (component.of_bools() || component.bits > 32) return ir::kVoid;
  return MakeSubgroupMatrix(context, ir::MatrixUse::kResult, stated, right.count, left.rows(),
                            call.span);
}

Operand CheckProduct(Context& context, const Call& call) {
  const ir::Types& types = context.types;
  const TypeId result = ProductType(context, call);
  if (result == ir::kVoid ||
      !ir::IsProduct(types[call.arguments[0].type], types[call.arguments[1].type], types[result])) {
    const bool accumulates = call.op == Op::kSubgroupMatrixMultiplyAdd;
    FailOverload(context, call,
                 {Concat(call.name, accumulates ? "" : "<R>",
                         "(subgroup_matrix_left<T, K, M>, subgroup_matrix_right<T, N, K>",
                         accumulates ? ", subgroup_matrix_result<R, N, M>" : "",
                         ") -> subgroup_matrix_result<R, N, M>")});
  }
  const TypeId factor = types[call.arguments[0].type].element;
  const TypeId sum = types[result].element;
  if (types[factor].of_floats() != types[sum].of_floats() || types[factor].bits > types[sum].bits) {
    context.Fail(kTypeMismatch, call.span, "a product of ", context.Quote(factor), " cannot hold ",
                 context.Quote(sum));
  }
  return Apply(context, call.op, result, call.arguments, call.span);
}

// Returns the type of the array's elements, or void if no matrix can be kept there.
TypeId ElementToTransfer(const ir::Types& types, TypeId pointer, bool stores) {
  const ir::Type type = types[pointer];
  if (!type.is_pointer() || (type.space != Space::kStorage && type.space != Space::kWorkgroup) ||
      (stores && type.access == ir::Access::kRead) || !types[type.element].is_array()) {
    return ir::kVoid;
  }
  const TypeId id = types[type.element].element;
  const ir::Type element = types[id];
  return !element.is_matrix() && (element.bits == 16 || element.bits == 32) ? id : ir::kVoid;
}

// Checks as much as the constants allow: that the lines do not overlap, and that the last one ends
// within the array. It converts the offset and the stride to u32.
void CheckPlace(Context& context, const Call& call, ir::MatrixLines lines, Operand& offset,
                Operand& stride) {
  const ir::Type array = context.types[context.types.Pointee(call.arguments[0].type)];
  const Value first = CheckByteCount(context, offset, /*least=*/0);
  const Value step = CheckByteCount(context, stride, lines.length);
  const ByteArithmetic of_stride(context, stride.span);
  of_stride.Require(
      Op::kGe, step, of_stride.Number(lines.length),
      Concat("the stride must be at least ", lines.length, ", to hold a row or a column"));
  if (array.is_runtime_array()) return;
  const ByteArithmetic count(context, call.span);
  const Value last = count(Op::kAdd, first, count(Op::kMul, step, count.Number(lines.count - 1)));
  count.Require(
      Op::kLe, count(Op::kAdd, last, count.Number(lines.length)),
      array.override_count ? count.Widen(array.override_count) : count.Number(array.count),
      "the matrix runs past the end of the array");
}

Operand CheckTransfer(Context& context, const Call& call) {
  const bool stores = call.op == Op::kSubgroupMatrixStore;
  const std::span<const ExpressionId> templates = context.ast[call.template_arguments];
  const std::span<Operand> arguments = call.arguments;
  const auto require = [&](bool fits) {
    if (fits) return;
    FailOverload(
        context, call,
        {Concat(call.name, stores ? "<" : "<T, ",
                "row_major or col_major>(ptr<storage or workgroup, array<E>>, offset: i32 or u32, ",
                stores ? "T, " : "", "stride: i32 or u32)", stores ? "" : " -> T",
                ", where T is a subgroup matrix and E is a number or a vector")});
  };
  // Dawn's older form has a bool before the stride, in place of the last template argument.
  const bool has_flag = templates.size() == (stores ? 0 : 1);
  require(templates.size() + arguments.size() == 5 &&
          (has_flag || templates.size() == (stores ? 1 : 2)));
  const TypeId type = stores ? arguments[2].type : CheckType(context, templates[0]);
  const ir::Type matrix = context.types[type];
  const TypeId element = ElementToTransfer(context.types, arguments[0].type, stores);
  Operand offset = arguments[1];
  Operand stride = arguments.back();
  require(matrix.is_subgroup_matrix() && element != ir::kVoid && IsIntegerScalar(offset.type) &&
          IsIntegerScalar(stride.type) && (!has_flag || element == ir::ShaderScalarOf(matrix)));
  const uint32_t element_stride = context.types.Stride(element);
  if (element_stride < context.types[matrix.element].size) {
    context.Fail(kTypeMismatch, arguments[0].span, "an array of ", context.Quote(element),
                 " cannot hold components of type ", context.Quote(matrix.element));
  }

  bool by_columns = false;
  if (has_flag) {
    const Operand flag =
        Convert(context, arguments[arguments.size() - 2], ir::kBool, "'col_major'");
    RequireConstant(context, flag, "'col_major'");
    by_columns = !context.module.IsZero(flag.value);
  } else {
    by_columns = CheckIsColumnMajor(context, templates.back());
  }
  if (has_flag && element != matrix.element) {
    // That form counts components, of which an element holds four.
    for (Operand* count : {&offset, &stride}) {
      CheckByteCount(context, *count, /*least=*/0);
      *count = Apply(context, Op::kDiv, ir::kU32,
                     {*count, Constant(context, context.module.U32(4), call.span)}, count->span);
    }
  }
  CheckPlace(context, call, ir::LinesOf(matrix, by_columns, element_stride), offset, stride);

  if (context.types[arguments[0].type].access != ir::Access::kRead)
    context.aliasing.NoteUse(context.current, arguments[0].root, stores ? kWrites : kReads);
  ValueList operands = {arguments[0].value, offset.value, stride.value,
                        context.module.Bool(by_columns)};
  if (stores) operands.push_back(arguments[2].value);
  const TypeId result = stores ? ir::kVoid : type;
  return {result, context.Emit(call.op, result, operands, call.span, context.BoundsFlags()),
          call.span};
}

}  // namespace

Operand ConstructSubgroupMatrix(Context& context, TypeId type, const Call& call) {
  if (call.arguments.size() > 1)
    context.Fail(kTypeMismatch, call.span, context.Quote(type), " takes one scalar");
  const ir::Type matrix = context.types[type];
  const Value scalar = call.arguments.empty()
                           ? context.module.Zero(ir::ShaderScalarOf(matrix))
                           : CheckScalar(context, matrix, call.arguments[0]).value;
  return {type, context.Emit(Op::kSubgroupMatrixFill, type, {scalar}, call.span), call.span};
}

Operand CheckSubgroupMatrixBuiltin(Context& context, const Call& call) {
  context.Require(Extension::kSubgroupMatrix, call.span, call.name);
  if (ir::kMatrixTransfers.Has(call.op)) return CheckTransfer(context, call);
  const bool multiplies =
      call.op == Op::kSubgroupMatrixMultiply || call.op == Op::kSubgroupMatrixMultiplyAdd;
  return multiplies ? CheckProduct(context, call) : CheckScalarOp(context, call);
}

}  // namespace refract::wgsl
