// Replaces the device's division, sqrt and rsqrt with the functions of source/rounded.cl.

#include <cfloat>
#include <cmath>
#include <string_view>
#include <vector>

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
  const bool is_float = module.TypeOf(first) == ir::kF32;
  const int largest_exponent = is_float ? FLT_MAX_EXP : DBL_MAX_EXP;
  const bool is_normal = exponent < largest_exponent && exponent > 1 - largest_exponent;
  return is_power_of_two && is_normal ? module.Float(module.TypeOf(divisor), 1 / number) : Value();
}

void Replace(Library& library, Builder& builder, InstId inst) {
  ir::Function& function = builder.function();
  const ir::Inst record = function[inst];
  const ir::ValueList operands = function.operands(inst);
  const Value factor =
      record.op == Op::kDiv ? ExactReciprocal(builder.module(), operands[1]) : Value();
  if (factor) return function.Rewrite(inst, Op::kMul, {operands[0], factor});
  function.Replace(inst,
                   library.CallForEachLane(builder, StandInFor(record.op), record.type, operands));
}

}  // namespace

// The library's other functions are rewritten too, because they assume that these ops are accurate
// to a few ulp.
void Library::RoundDivisionsAndRoots() {
  const auto replace = [&](Builder& builder, InstId inst) {
    if (module_.types.ScalarOf(builder.TypeOf(inst)) == ir::kF64) Replace(*this, builder, inst);
  };
  ir::ForEach(module_, {Op::kDiv, Op::kSqrt, Op::kInverseSqrt}, replace);
}

// A division that is not precise is native_divide, or is under an option that relaxes it.
void Library::RoundFloatDivisions() {
  const auto replace = [&](Builder& builder, InstId inst) {
    const ir::Inst division = builder.function()[inst];
    if (module_.types.ScalarOf(division.type) == ir::kF32 && Has(division.flags, Flags::kPrecise)) {
      Replace(*this, builder, inst);
    }
  };
  for (const FunctionId id : std::vector(module_.functions)) {
    if (!importer_.HasImported(id)) ir::ForEach(module_, module_[id], {Op::kDiv}, replace);
  }
}

}  // namespace refract::opencl_library
