// Replaces the ops that would flush subnormals with the functions of source/subnormal.cl.

#include <cmath>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "frontend/opencl/library/library.h"
#include "ir/op_table.h"
#include "ir/rewrite.h"

namespace refract::opencl_library {
namespace {

// Which uses of an op must be replaced.
enum class Uses : uint8_t {
  kDoubles,
  kSmallDoubles,  // Doubles, unless an operand is a constant large enough to hide a subnormal.
  kContracted,    // A contracted a * b + c of doubles, but not `mad`, which promises no accuracy.
  // Floats too. A device may flush floats, but here it might return the wrong operand unflushed.
  kFloatsToo,
};

// An op, and the function of source/subnormal.cl that replaces it.
struct StandIn {
  Op op;
  std::string_view function;
  Uses uses = Uses::kDoubles;
};
constexpr StandIn kStandIns[] = {
    {Op::kAdd, "Sum", Uses::kSmallDoubles},
    {Op::kSub, "Difference", Uses::kSmallDoubles},
    {Op::kMul, "Product"},
    {Op::kDiv, "Quotient"},
    {Op::kFma, "ProductPlus", Uses::kContracted},
    {Op::kEq, "Equal", Uses::kSmallDoubles},
    {Op::kNe, "NotEqual", Uses::kSmallDoubles},
    {Op::kLt, "Less", Uses::kSmallDoubles},
    {Op::kLe, "LessOrEqual", Uses::kSmallDoubles},
    {Op::kGt, "Greater", Uses::kSmallDoubles},
    {Op::kGe, "GreaterOrEqual", Uses::kSmallDoubles},
    {Op::kMin, "Minimum"},
    {Op::kMax, "Maximum"},
    {Op::kMinNumber, "Minimum", Uses::kFloatsToo},
    {Op::kMaxNumber, "Maximum", Uses::kFloatsToo},
    {Op::kFloor, "Floor"},
    {Op::kCeil, "Ceiling"},
    {Op::kSqrt, "Root"},
    {Op::kInverseSqrt, "InverseRoot"},
};

bool IsLargeConstant(ir::Module& module, ir::Value value) {
  constexpr double kLarge = 0x1p-960;
  const auto is_tiny = [&](ir::Value lane) { return std::fabs(*module.FloatOf(lane)) < kLarge; };
  return AllLanes(module, value, std::not_fn(is_tiny));
}

bool NeedsStandIn(ir::Builder& builder, ir::InstId inst, Uses uses) {
  const ir::Function& function = builder.function();
  const ir::TypeId scalar = builder.types().ScalarOf(builder.TypeOf(function.operand(inst, 0)));
  if (scalar != ir::kF64) return scalar == ir::kF32 && uses == Uses::kFloatsToo;
  if (uses == Uses::kContracted) return Has(function[inst].flags, ir::Flags::kPrecise);
  return uses != Uses::kSmallDoubles ||
         !(IsLargeConstant(builder.module(), function.operand(inst, 0)) ||
           IsLargeConstant(builder.module(), function.operand(inst, 1)));
}

// Expands dot and cross into sums and products, which have replacements.
void ExpandGeometry(ir::Module& module, ir::Function& function) {
  ir::ForEach(module, function, {Op::kDot, Op::kCross}, [&](ir::Builder& builder, ir::InstId inst) {
    if (!NeedsStandIn(builder, inst, Uses::kDoubles)) return;
    const ir::Inst record = function[inst];
    function.Replace(inst, Info(record.op).expand(builder, record.type, function.operands(inst)));
  });
}

void ReplaceOps(Library& library, ir::Module& module, ir::Function& function, const StandIn& row) {
  ir::ForEach(module, function, {row.op}, [&](ir::Builder& builder, ir::InstId inst) {
    if (!NeedsStandIn(builder, inst, row.uses)) return;
    const ir::ValueList operands = function.operands(inst);
    function.Replace(inst,
                     library.CallForEachLane(builder, row.function, function[inst].type, operands));
  });
}

}  // namespace

void Library::KeepSubnormals(Subnormals which) {
  // The library's own functions already handle subnormals.
  std::vector<ir::FunctionId> functions = module_.functions;
  std::erase_if(functions, [&](ir::FunctionId id) { return importer_.HasImported(id); });
  for (const ir::FunctionId id : functions) {
    // A back end must not use the device's fma instruction for doubles, even if that is fused.
    ir::Builtin& builtin = module_[id].builtin;
    if (builtin.kind == ir::BuiltinKind::kFma &&
        module_.types.ScalarOf(module_[id].result_type) == ir::kF64) {
      builtin.kind = ir::BuiltinKind::kOther;
    }
    ExpandGeometry(module_, module_[id]);
    for (StandIn row : kStandIns) {
      if (precision_.demotes_doubles && row.uses != Uses::kFloatsToo) continue;
      if (row.uses == Uses::kFloatsToo && which == Subnormals::kOfDoubles)
        row.uses = Uses::kDoubles;
      ReplaceOps(*this, module_, module_[id], row);
    }
  }
}

}  // namespace refract::opencl_library
