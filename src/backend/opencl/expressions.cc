#include "backend/opencl/expressions.h"

#include "backend/opencl/spellings.h"
#include "ir/op_table.h"
#include "ir/typing.h"

namespace refract::opencl {
namespace {

using ir::InstId;
using ir::Op;
using ir::Value;
using text::Operand;
using text::Precedence;
using text::Unary;

// On vectors, they give lanes as wide as their operands'.
constexpr ir::OpSet kRelations = ir::kComparisonOps | ir::OpSet{Op::kIsNan, Op::kIsInf};

constexpr std::string_view kPack =
    "rf_packed_$T $name($T v) {\n"
    "  return (rf_packed_$T){v.x, v.y, v.z};\n"
    "}";

constexpr std::string_view kUnpack =
    "$T $name(rf_packed_$T v) {\n"
    "  return ($T)(v.x, v.y, v.z);\n"
    "}";

constexpr std::string_view kFrexpFraction =
    "$T $name($T x) {\n"
    "  $I exponent;\n"
    "  return frexp(x, &exponent);\n"
    "}";

constexpr std::string_view kFrexpExponent =
    "$I $name($T x) {\n"
    "  $I exponent;\n"
    "  frexp(x, &exponent);\n"
    "  return exponent;\n"
    "}";

constexpr std::string_view kPackHalves =
    "uint $name(float2 v) {\n"
    "  ushort2 halves;\n"
    "  vstore_half2_rte(v, 0, (private half*)&halves);\n"
    "  return as_uint(halves);\n"
    "}";

constexpr std::string_view kUnpackHalves =
    "float2 $name(uint bits) {\n"
    "  const ushort2 halves = as_ushort2(bits);\n"
    "  return vload_half2(0, (const private half*)&halves);\n"
    "}";

constexpr std::string_view kQuantize =
    "$T $name($T v) {\n"
    "  ushort4 halves;\n"
    "  vstore_half$N_rte(v, 0, (private half*)&halves);\n"
    "  return vload_half$N(0, (const private half*)&halves);\n"
    "}";

constexpr std::string_view kGlobalId =
    "uint3 $name(void) {\n"
    "  return (uint3)(get_global_id(0) - get_global_offset(0),\n"
    "                 get_global_id(1) - get_global_offset(1),\n"
    "                 get_global_id(2) - get_global_offset(2));\n"
    "}";

// get_local_linear_id is not in OpenCL C 1.2.
constexpr std::string_view kLocalIndex =
    "uint $name(void) {\n"
    "  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +\n"
    "         get_local_id(0);\n"
    "}";

}  // namespace

std::string_view Expressions::Spelling(Op op, const ir::Type& type) const {
  return kSpellings[op].For(type);
}

std::string_view Expressions::Packer(ir::TypeId vector) {
  shared().types.PackedNameOf(vector);
  return Helper("pack", vector, kPack);
}

std::string_view Expressions::Unpacker(ir::TypeId vector) {
  shared().types.PackedNameOf(vector);
  return Helper("unpack", vector, kUnpack);
}

std::string Expressions::BitcastFunction(ir::TypeId to) {
  return Concat("as_", shared().types.NameOf(to));
}

void Expressions::PrintOperation(InstId inst, Precedence context) {
  const Op op = function().op(inst);
  if (ir::kInvocationOps.Has(op)) return PrintInvocation(inst, context);
  if (ir::kAtomicOps.Has(op)) return PrintAtomic(inst);
  if (ir::kSubgroupOps.Has(op)) return PrintSubgroupOperation(inst);
  if (ir::kTextureOps.Has(op)) return PrintImageOperation(inst, context);
  if (kRelations.Has(op)) {
    const ir::Type type = TypeInfo(operand(inst, 0));
    if (type.is_vector() && !type.of_bools() && type.bits != 32) {
      Put("convert_", TypeOf(inst), '(');
      ExpressionPrinter::PrintOperation(inst, Precedence::kAny);
      return Put(')');
    }
  }
  switch (op) {
    case Op::kCall: {
      const ir::BuiltinKind builtin = module()[operand(inst, 0).function()].builtin.kind;
      if (builtin == ir::BuiltinKind::kHidden) return PrintHiddenValue(inst);
      if (builtin == ir::BuiltinKind::kSubgroupFunction) {
        shared().types.Require(Feature::kSubgroups, "a subgroup operation");
      }
      break;
    }
    case Op::kConvert:
      return PrintConversion(inst, context);
    case Op::kSelect:
      if (!TypeInfo(operand(inst, 0)).is_vector()) break;
      return PrintVectorSelect(inst, context);
    case Op::kExtract:
      if (!IsAxis(inst)) break;
      return PrintAxis(inst, ir::kU32, context);
    case Op::kFrexpFraction:
      return PrintCall(Helper("fraction", TypeOf(inst), kFrexpFraction), inst);
    case Op::kFrexpExponent:
      return PrintCall(Helper("exponent", TypeOf(operand(inst, 0)), kFrexpExponent), inst);
    case Op::kPack2x16Float:
      return PrintCall(Helper("to_halves", TypeOf(operand(inst, 0)), kPackHalves), inst);
    case Op::kUnpack2x16Float:
      return PrintCall(Helper("from_halves", TypeOf(inst), kUnpackHalves), inst);
    case Op::kQuantizeToF16:
      return PrintQuantization(inst);
    case Op::kBarrier:
    case Op::kSubgroupBarrier:
    case Op::kFence:
      return PrintBarrier(inst);
    default:
      break;
  }
  ExpressionPrinter::PrintOperation(inst, context);
}

void Expressions::PrintConversion(InstId convert, Precedence context) {
  const Value value = operand(convert, 0);
  const ir::TypeId to = TypeOf(convert);
  const ir::Type from = TypeInfo(value);
  if (types()[to].of_bools()) {
    const bool resizes = from.is_vector() && from.bits != 32;
    if (resizes) Put("convert_", to);
    const Parentheses parentheses(*this, resizes ? Precedence::kPostfix : context,
                                  Precedence::kComparison);
    return Put(Operand{value, Precedence::kShift},
               " != ", module().Zero(types().ScalarOf(TypeOf(value))));
  }
  if (IsInlined(value, Op::kExtract) && IsAxis(value.inst()))
    return PrintAxis(value.inst(), to, context);
  if (!from.is_vector()) return PrintCast(to, value, context);
  if (from.of_bools()) return Put("convert_", to, '(', Unary(value), " & 1)");
  Put("convert_", to, '(', value, ')');
}

void Expressions::PrintVectorSelect(InstId select, Precedence context) {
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

// Prints a vector of bools with lanes of that width.
void Expressions::PrintMask(Value mask, uint32_t bits, Precedence context) {
  const InstId inst = mask.inst();
  if (inst && shared().schedule.IsInlined(inst) && kRelations.Has(function().op(inst)) &&
      TypeInfo(operand(inst, 0)).bits == bits) {
    return ExpressionPrinter::PrintOperation(inst, context);
  }
  if (bits == 32) return Print(mask, context);
  const ir::TypeId lane = ir::Types::Scalar(ir::TypeKind::kSigned, bits);
  Put("convert_", types().Vector(lane, TypeInfo(mask).count), '(', mask, ')');
}

void Expressions::PrintQuantization(InstId inst) {
  const uint32_t lanes = TypeInfo(inst).lanes();
  std::string text(kQuantize);
  text::ReplaceAll(text, "$N", lanes == 1 ? "" : Concat(lanes));
  PrintCall(Helper("quantize", TypeOf(inst), text), inst);
}

// PTX's constraint for a register is "r" for 32 bits, and "l" for 64.
void Expressions::PrintHiddenValue(InstId call) {
  const std::string text =
      Concat("$T $name($T x) {\n#ifdef __NV_CL_C_VERSION\n  __asm__ volatile(\"\" : \"+",
             TypeInfo(call).bits == 64 ? 'l' : 'r', "\"(x));\n#endif\n  return x;\n}");
  Put(Helper("hidden", TypeOf(call), text), '(', operand(call, 1), ')');
}

void Expressions::PrintInvocation(InstId inst, Precedence context) {
  const Op op = function().op(inst);
  if (op == Op::kLocalIndex) return Put(Helper("local_index", ir::kU32, kLocalIndex), "()");
  if (op == Op::kGlobalId) return Put(Helper("global_id", TypeOf(inst), kGlobalId), "()");
  if (ir::kSubgroupInputs.Has(op)) shared().types.Require(Feature::kSubgroups, "a subgroup query");
  if (TypeOf(inst) == ir::kU32) return Put(Spelling(op, TypeInfo(inst)), "()");
  const Parentheses parentheses(*this, context, Precedence::kUnary);
  const std::string_view name = Spelling(op, TypeInfo(inst));
  Put("(uint3)(", name, "(0), ", name, "(1), ", name, "(2))");
}

// Whether it takes one lane of an invocation op, for which OpenCL has a call.
bool Expressions::IsAxis(InstId extract) const {
  const InstId vector = operand(extract, 0).inst();
  return vector && ir::kInvocationOps.Has(function().op(vector)) &&
         function().op(vector) != Op::kGlobalId && shared().schedule.IsInlined(vector) &&
         operand(extract, 1).constant();
}

void Expressions::PrintAxis(InstId extract, ir::TypeId type, Precedence context) {
  const Op op = function().op(operand(extract, 0).inst());
  // The call gives a size_t, whose width is the device's choice.
  PrintCast(type, context, [&](Precedence) {
    Put(Spelling(op, types()[ir::kU32]), '(', *module().IntegerOf(operand(extract, 1)), ')');
  });
}

// Most take only scalars, so a helper applies them to each lane. Quads are made of shuffles.
void Expressions::PrintSubgroupOperation(InstId inst) {
  const Op op = function().op(inst);
  const ir::Type type = TypeInfo(inst);
  shared().types.Require(Feature::kSubgroups, "a subgroup operation");
  shared().types.Require(Feature::kSubgroupExtensions, "this subgroup operation");
  const bool is_quad = ir::kQuadOps.Has(op);
  if (!is_quad && (!type.is_vector() || op == Op::kSubgroupBallot)) {
    return PrintCall(Spelling(op, type), inst);
  }

  const bool has_lane = function()[inst].operand_count == 2;
  std::string_view callee = Spelling(op, type);
  std::string rest = has_lane ? ", lane" : "";
  if (op == Op::kQuadBroadcast) {
    callee = Spelling(Op::kSubgroupShuffle, type);
    rest = ", (get_sub_group_local_id() & ~3u) + lane";
  } else if (is_quad) {
    callee = Spelling(Op::kSubgroupShuffleXor, type);
    rest = Concat(", ", text::QuadSwapMask(op), 'u');
  }
  std::string text = Concat("$T $name($T v", has_lane ? ", uint lane" : "", ") {\n  return ($T)(");
  for (uint32_t lane = 0; lane < type.lanes(); ++lane) {
    Append(text, lane == 0 ? "" : ",\n      ", callee, "(v",
           type.is_vector() ? Concat(".s", "0123456789abcdef"[lane]) : "", rest, ')');
  }
  PrintCall(Helper(ir::Info(op).name, TypeOf(inst), text + ");\n}"), inst);
}

}  // namespace refract::opencl
