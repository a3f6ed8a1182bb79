#include "backend/opencl/dialect.h"

#include "backend/opencl/spellings.h"
#include "ir/folder.h"
#include "ir/op_table.h"

namespace refract::opencl {
namespace {

using text::Precedence;

// On vectors, these ops give a mask whose lanes are as wide as those of their operands.
constexpr ir::OpSet kRelations = ir::kComparisonOps | ir::OpSet{Op::kIsNan, Op::kIsInf};

}  // namespace

std::string_view Dialect::Spelling(Op op, const ir::Type& type) const {
  return kSpellings[op].For(type);
}

std::string Dialect::BitcastFunction(ir::TypeId to) { return Concat("as_", NameOf(to)); }

// A vector of bools is a mask of ints, in which true is -1.
bool Dialect::PrintConstant(Value constant, Precedence context) {
  const ir::Type type = TypeInfo(constant);
  if (!type.is_vector() || !type.of_bools()) return false;
  const ir::TypeId mask = types().Vector(ir::kI32, type.count);
  Print(ir::Fold(module(), Op::kSelect, mask,
                 {constant, module().Integer(mask, -1), module().Zero(mask)})
            .value,
        context);
  return true;
}

void Dialect::PrintOperation(InstId inst, Precedence context) {
  const Op op = function().op(inst);
  if (ir::kInvocationOps.Has(op)) return PrintInvocation(inst, context);
  if (ir::kAtomicOps.Has(op)) return PrintAtomic(inst);
  if (ir::kSubgroupOps.Has(op)) {
    context_.types.Require(Feature::kSubgroups, "a subgroup operation");
    context_.types.Require(Feature::kSubgroupExtensions, "this subgroup operation");
  }
  if (ir::kTextureOps.Has(op)) return PrintImageOperation(inst, context);
  if (kRelations.Has(op)) {
    const ir::Type type = TypeInfo(operand(inst, 0));
    if (type.is_vector() && !type.of_bools() && type.bits != 32) {
      Put("convert_", TypeOf(inst), '(');
      PrintCommonForm(inst, Precedence::kAny);
      return Put(')');
    }
  }
  switch (op) {
    case Op::kCall:
      if (module()[operand(inst, 0).function()].builtin.kind != ir::BuiltinKind::kHidden) break;
      return Put(HidingFunction(TypeOf(inst)), '(', operand(inst, 1), ')');
    case Op::kConvert:
      return PrintConversion(inst, context);
    case Op::kSelect:
      if (!TypeInfo(operand(inst, 0)).is_vector()) break;
      return PrintVectorSelect(inst, context);
    case Op::kExtract:
      if (!IsAxis(inst)) break;
      return PrintAxis(inst, ir::kU32, context);
    case Op::kBarrier:
    case Op::kSubgroupBarrier:
    case Op::kFence:
      return PrintBarrier(inst);
    default:
      break;
  }
  PrintCommonForm(inst, context);
}

void Dialect::PrintConversion(InstId convert, Precedence context) {
  const Value value = operand(convert, 0);
  const ir::TypeId to = TypeOf(convert);
  if (IsInlined(value, Op::kExtract) && IsAxis(value.inst()))
    return PrintAxis(value.inst(), to, context);
  if (!types()[to].is_vector()) return PrintCast(to, value, context);
  Put("convert_", to, '(', value, ')');
}

void Dialect::PrintVectorSelect(InstId select, Precedence context) {
  const ir::Type type = TypeInfo(select);
  const Value mask = operand(select, 0);
  if (type.of_signed() && operand(select, 1) == module().Integer(TypeOf(select), -1) &&
      module().IsZero(operand(select, 2))) {
    return PrintMask(mask, type.bits, context);
  }
  Put("select(", operand(select, 2), ", ", operand(select, 1), ", ");
  PrintMask(mask, type.of_bools() ? 32 : type.bits, Precedence::kAny);
  Put(')');
}

// Prints a vector of bools as a mask whose lanes are `bits` wide.
void Dialect::PrintMask(Value mask, uint32_t bits, Precedence context) {
  const InstId inst = mask.inst();
  if (inst && context_.schedule.IsInlined(inst) && kRelations.Has(function().op(inst)) &&
      TypeInfo(operand(inst, 0)).bits == bits) {
    return PrintCommonForm(inst, context);
  }
  if (bits == 32) return Print(mask, context);
  const ir::TypeId lane = ir::Types::Scalar(ir::TypeKind::kSigned, bits);
  Put("convert_", types().Vector(lane, TypeInfo(mask).count), '(', mask, ')');
}

void Dialect::PrintInvocation(InstId inst, Precedence context) {
  const Op op = function().op(inst);
  if (ir::kSubgroupInputs.Has(op)) context_.types.Require(Feature::kSubgroups, "a subgroup query");
  if (TypeOf(inst) == ir::kU32) return Put(Spelling(op, TypeInfo(inst)), "()");
  const Parentheses parentheses(*this, context, Precedence::kUnary);
  const std::string_view name = Spelling(op, TypeInfo(inst));
  Put("(uint3)(", name, "(0), ", name, "(1), ", name, "(2))");
}

// Whether the instruction extracts one lane of a built-in input, which OpenCL C can do with a
// single call such as get_local_id(1).
bool Dialect::IsAxis(InstId extract) const {
  const InstId vector = operand(extract, 0).inst();
  return vector && ir::kInvocationOps.Has(function().op(vector)) &&
         function().op(vector) != Op::kGlobalId && context_.schedule.IsInlined(vector) &&
         operand(extract, 1).constant();
}

void Dialect::PrintAxis(InstId extract, ir::TypeId type, Precedence context) {
  const Op op = function().op(operand(extract, 0).inst());
  // The call returns a size_t, whose width depends on the device, so it needs a cast.
  PrintCast(type, context, [&](Precedence) {
    Put(Spelling(op, types()[ir::kU32]), '(', *module().IntegerOf(operand(extract, 1)), ')');
  });
}

}  // namespace refract::opencl
