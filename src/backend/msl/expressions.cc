#include "backend/msl/dialect.h"

#include <algorithm>

#include "backend/msl/envelope.h"
#include "backend/msl/spellings.h"
#include "backend/text/passes/polyfills.h"
#include "ir/op_table.h"

namespace refract::msl {
namespace {

using text::Precedence;

// The fast forms of these overflow, or are undefined, for ordinary operands.
constexpr ir::OpSet kUnreliableWhenFast = {Op::kTanh, Op::kAtan2, Op::kRem, Op::kMinNumber,
                                           Op::kMaxNumber};
// The fast forms of these are less accurate, or do not handle NaNs and infinities.
constexpr ir::OpSet kRoughWhenFast =
    ir::OpsIn(ir::Category::kTranscendental) |
    ir::OpSet{Op::kSqrt,     Op::kInverseSqrt, Op::kMin,    Op::kMax,      Op::kClamp,
              Op::kSaturate, Op::kFract,       Op::kLength, Op::kDistance, Op::kNormalize};

// Whether the type is a class of Metal's library, or a pointer to or an array of one. Vectors are
// built-in types and not classes.
bool IsOfLibraryClass(const ir::Types& types, ir::TypeId id) {
  while (types[id].is_pointer() || types[id].is_array()) id = types[id].element;
  return types[id].is_matrix() || types[id].is_subgroup_matrix() || types[id].is_handle() ||
         types[id].kind == ir::TypeKind::kAtomic;
}

}  // namespace

// Metal has no pragma that selects the precise functions, so each call must ask for `precise::`.
std::string_view Dialect::Spelling(Op op, const ir::Type& type) const {
  const std::string_view name = kSpellings[op].For(type);
  const bool is_precise =
      kUnreliableWhenFast.Has(op) || (kRoughWhenFast.Has(op) && module().interface.msl.safe_math);
  if (!is_precise || name.empty() || !type.of_floats() || type.bits != 32) return name;
  return context_.types.Intern(Concat("precise::", name));
}

std::string_view Dialect::CalleeQualifier(InstId call) const {
  const auto is_of_library = [&](Value value) {
    return !value.function() && IsOfLibraryClass(types(), TypeOf(value));
  };
  const text::Summary& callee = context_.summaries[operand(call, 0).function()];
  const bool looks_in_library = std::ranges::any_of(function().operands(call), is_of_library) ||
                                std::ranges::any_of(callee.globals, is_of_library);
  return looks_in_library ? kQualifier : "";
}

std::string Dialect::BitcastFunction(ir::TypeId to) { return Concat("as_type<", NameOf(to), '>'); }

void Dialect::PrintOperation(InstId inst, Precedence context) {
  const Op op = function().op(inst);
  if (ir::kInvocationOps.Has(op)) return Put(context_.invocation(op));
  if (ir::kAtomicOps.Has(op)) {
    return Put(Spelling(op, types()[ir::kU32]), '(', function().operands(inst),
               ", memory_order_relaxed)");
  }
  if (ir::kSubgroupOps.Has(op)) context_.types.Require(Feature::kSubgroups, "a subgroup operation");
  if (ir::kTextureOps.Has(op)) return PrintTextureOperation(inst);
  switch (op) {
    case Op::kConvert:
      return PrintCast(TypeOf(inst), operand(inst, 0), context);
    case Op::kBitcast: {
      // Between integers of one width a cast keeps the bits too, and it is easier to read.
      const ir::Type from = TypeInfo(operand(inst, 0));
      const ir::Type to = TypeInfo(inst);
      if (!from.of_integers() || !to.of_integers() || from.bits != to.bits) break;
      return PrintCast(TypeOf(inst), operand(inst, 0), context);
    }
    case Op::kSelect:
      if (!TypeInfo(operand(inst, 0)).is_vector()) break;
      return Put("select(", operand(inst, 2), ", ", operand(inst, 1), ", ", operand(inst, 0), ')');
    case Op::kLoad:
    case Op::kStore: {
      const ir::Type object = types()[types().Pointee(TypeOf(operand(inst, 0)))];
      if (!Has(function()[inst].flags, ir::Flags::kVolatile) || !object.is_composite()) break;
      return PrintCall(VolatileCopy(inst), inst);
    }
    case Op::kQuadSwapX:
    case Op::kQuadSwapY:
    case Op::kQuadSwapDiagonal:
      return Put("quad_shuffle_xor(", operand(inst, 0), ", ", text::QuadSwapMask(op), ')');
    case Op::kSubgroupMatrixFill:
      return PrintFilledMatrix(TypeOf(inst), operand(inst, 0));
    case Op::kDiscard:
      return Put("discard_fragment()");
    case Op::kBarrier:
    case Op::kSubgroupBarrier:
    case Op::kFence:
      return PrintBarrier(inst);
    default:
      break;
  }
  PrintCommonForm(inst, context);
}

void Dialect::PrintFilledMatrix(ir::TypeId matrix, Value scalar) {
  NameOf(matrix);  // Refuses a type that Metal lacks.
  Put("make_filled_simdgroup_matrix<", types()[matrix].element, ", 8, 8>(", scalar, ')');
}

void Dialect::PrintBarrier(InstId inst) {
  const Op op = function().op(inst);
  if (op == Op::kFence && module().interface.msl.version < kFirstVersionWithFences) {
    return Put(PortableFence(), "()");
  }
  Put(op == Op::kFence ? "atomic_thread_fence" : Spelling(op, TypeInfo(inst)), '(');
  PrintMemoryFlags(inst, {.workgroup = "mem_flags::mem_threadgroup",
                          .storage = "mem_flags::mem_device",
                          .texture = "mem_flags::mem_texture",
                          .none = "mem_flags::mem_none"});
  if (op == Op::kFence) {
    const bool is_wide = Has(function()[inst].flags, ir::Flags::kDeviceScope);
    Put(", memory_order_seq_cst, ", is_wide ? "thread_scope_device" : "thread_scope_threadgroup");
  }
  Put(')');
}

}  // namespace refract::msl
