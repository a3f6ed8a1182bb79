// Replaces the device's division, sqrt and rsqrt of doubles with the functions of
// source/rounded.cl.

#include <cmath>
#include <string_view>

#include "frontend/opencl/library/library.h"
#include "ir/rewrite.h"

namespace refract::opencl_library {
namespace {

std::string_view StandInFor(Op op) {
  if (op == Op::kDiv) return "RoundedQuotient";
  return op == Op::kSqrt ? "RoundedRoot" : "AccurateInverseRoot";
}

// If the divisor is a constant power of two with a normal reciprocal, the same in every lane,
// returns that reciprocal. Otherwise returns an absent value.
Value ExactReciprocal(ir::Module& module, Value divisor) {
  if (!module.IsKnown(divisor)) return {};
  const Value first = module.Element(divisor, 0);
  if (!AllLanes(module, divisor, [&](Value lane) { return lane == first; })) return {};
  const double number = *module.FloatOf(first);
  int exponent = 0;
  const bool is_power_of_two = std::fabs(std::frexp(number, &exponent)) == 0.5;
  if (!is_power_of_two || !std::isnormal(1 / number)) return {};
  return module.Float(module.TypeOf(divisor), 1 / number);
}

}  // namespace

// The library's other functions are rewritten too, because they assume that these ops are accurate
// to a few ulp.
void Library::RoundDivisionsAndRoots() {
  const auto replace = [&](ir::Builder& builder, ir::InstId inst) {
    ir::Function& function = builder.function();
    const ir::Inst record = function[inst];
    if (module_.types.ScalarOf(record.type) != ir::kF64) return;
    const ir::ValueList operands = function.operands(inst);
    const Value factor = record.op == Op::kDiv ? ExactReciprocal(module_, operands[1]) : Value();
    if (factor) return function.Rewrite(inst, Op::kMul, {operands[0], factor});
    function.Replace(inst, CallForEachLane(builder, StandInFor(record.op), record.type, operands));
  };
  ir::ForEach(module_, {Op::kDiv, Op::kSqrt, Op::kInverseSqrt}, replace);
}

}  // namespace refract::opencl_library
