#include "backend/spirv/passes/specialize_kept_sizes.h"

#include <algorithm>

#include "backend/spirv/specialization.h"
#include "base/concat.h"
#include "ir/op_table.h"
#include "passes/common/symbolic_constants.h"

namespace refract::spirv {
namespace {

constexpr ir::OpSet kAllowed = {Op::kAdd, Op::kSub, Op::kMul, Op::kNeg, Op::kAnd,   Op::kOr,
                                Op::kXor, Op::kNot, Op::kShl, Op::kShr, Op::kEq,    Op::kNe,
                                Op::kLt,  Op::kLe,  Op::kGt,  Op::kGe,  Op::kSelect};

class SizeRewriter {
 public:
  explicit SizeRewriter(ir::Module& module) : module_(module), rewritten_(module) {}

  Value Rewrite(Value size, Span span);

 private:
  Value Apply(Op op, TypeId type, Values operands) {
    return module_.Expression(op, type, operands, {});
  }
  // Returns `if_less` if a < b, and otherwise `otherwise`.
  Value IfLess(Value a, Value b, Value if_less, Value otherwise) {
    return Apply(Op::kSelect, module_.TypeOf(otherwise),
                 {Apply(Op::kLt, ir::kBool, {a, b}), if_less, otherwise});
  }
  Value Min(Value a, Value b) { return IfLess(b, a, b, a); }
  Value Max(Value a, Value b) { return IfLess(a, b, b, a); }
  Value Convert(TypeId type, Value value);
  Value Divide(Value dividend, Value divisor);
  // Returns an absent value if Vulkan cannot compute the op.
  Value RewriteOp(Op op, TypeId type, Values operands);

  ir::Module& module_;
  passes::SymbolicMap rewritten_;
};

Value SizeRewriter::Rewrite(Value size, Span span) {
  const Value result =
      rewritten_.Map(size, [&](ir::ConstantId id, const ValueList& parts) -> Value {
        const ir::Constant constant = module_.constants[id];
        if (constant.kind == ir::ConstantKind::kOverride) return id;
        const auto is_allowed = [](TypeId type) {
          return type == ir::kBool || type == ir::kI32 || type == ir::kU32;
        };
        if (is_allowed(constant.type) && std::ranges::all_of(parts, [&](Value part) {
              return is_allowed(module_.TypeOf(part));
            })) {
          if (const Value value = RewriteOp(constant.op, constant.type, parts)) return value;
        }
        Refuse(constant.span ? constant.span : span,
               "a size depends on this, and Vulkan can compute a size only from integer and bool "
               "scalars, with operators, abs, min, max, clamp and select; give these overrides "
               "values");
      });
  // A module is invalid if a size is a constant whose default is not positive.
  const ir::Constant constant = module_.constants[result.constant()];
  const bool has_bad_default =
      constant.kind == ir::ConstantKind::kOverride &&
      module_.IntegerOf(module_.overrides[constant.bits].initializer).value_or(1) <= 0;
  return Convert(ir::kU32,
                 has_bad_default ? Max(result, module_.Integer(constant.type, 1)) : result);
}

Value SizeRewriter::Convert(TypeId type, Value value) {
  const TypeId from = module_.TypeOf(value);
  if (from == type) return value;
  if (type == ir::kBool) return Apply(Op::kNe, type, {value, module_.Zero(from)});
  if (from != ir::kBool) return Apply(Op::kConvert, type, {value});
  return Apply(Op::kSelect, type, {value, module_.Integer(type, 1), module_.Zero(type)});
}

// The driver computes every operand, even one that the source would skip, so none may divide by 0.
Value SizeRewriter::Divide(Value dividend, Value divisor) {
  const TypeId type = module_.TypeOf(dividend);
  if (module_.IsSymbolic(divisor)) {
    const Value is_zero = Apply(Op::kEq, ir::kBool, {divisor, module_.Zero(type)});
    divisor = Apply(Op::kSelect, type, {is_zero, module_.Integer(type, 1), divisor});
  }
  return Apply(Op::kDiv, type, {dividend, divisor});
}

Value SizeRewriter::RewriteOp(Op op, TypeId type, Values operands) {
  switch (op) {
    case Op::kAndThen:
      return Apply(Op::kAnd, type, operands);
    case Op::kOrElse:
      return Apply(Op::kOr, type, operands);
    case Op::kShlMasked:
      return Apply(Op::kShl, type, operands);
    case Op::kShrMasked:
      return Apply(Op::kShr, type, operands);
    case Op::kDiv:
    case Op::kDivTotal:
      return Divide(operands[0], operands[1]);
    case Op::kRem:
    case Op::kRemTotal: {
      const Value whole = Apply(Op::kMul, type, {Divide(operands[0], operands[1]), operands[1]});
      return Apply(Op::kSub, type, {operands[0], whole});
    }
    case Op::kConvert:
    case Op::kBitcast:
      return Convert(type, operands[0]);
    case Op::kAbs:
      return type == ir::kU32 ? operands[0] : Max(operands[0], Apply(Op::kNeg, type, operands));
    case Op::kMin:
      return Min(operands[0], operands[1]);
    case Op::kMax:
      return Max(operands[0], operands[1]);
    case Op::kClamp:
      return Min(Max(operands[0], operands[1]), operands[2]);
    default:
      return kAllowed.Has(op) ? Apply(op, type, operands) : Value();
  }
}

}  // namespace

void SpecializeKeptSizes(ir::Module& module, const Options& options) {
  SizeRewriter rewriter(module);
  passes::ReplaceKeptSizes(module,
                           [&](Value size, Span span) { return rewriter.Rewrite(size, span); });
  const ir::EntryPoint* first_kept = nullptr;
  for (ir::EntryPoint& entry : module.entry_points) {
    if (!HasSpecializedSize(module, entry)) continue;
    if (first_kept == nullptr) first_kept = &entry;
    for (Value& side : entry.workgroup_size) {
      if (const auto known = module.IntegerOf(side)) side = module.Integer(ir::kU32, *known);
    }
  }
  if (first_kept == nullptr || !NeedsSizeIds(module) || options.vulkan == VulkanVersion::k1_3)
    return;
  Refuse(DiagnosticCode::kTargetVersion, module[first_kept->function].span,
         "kept overrides decide the workgroup size of '", module.names[first_kept->name],
         "', and before Vulkan 1.3 such a size applies to the whole module; compile one entry "
         "point at a time, or for Vulkan 1.3");
}

}  // namespace refract::spirv
