#include "frontend/wgsl/check/builtins.h"

#include <array>

#include "base/concat.h"
#include "frontend/wgsl/buffer_views.h"
#include "frontend/wgsl/check/buffer_builtins.h"
#include "frontend/wgsl/check/evaluation.h"
#include "frontend/wgsl/check/float_atomics.h"
#include "frontend/wgsl/check/overloads.h"
#include "frontend/wgsl/check/subgroup_matrices.h"
#include "frontend/wgsl/check/texture_builtins.h"
#include "frontend/wgsl/check/type_specifiers.h"
#include "ir/composites.h"
#include "ir/op_table.h"

namespace refract::wgsl {
namespace {

using ir::Pattern;

const ir::Signature& SignatureOf(Op op) { return ir::Info(op).signature; }

Operand CheckRegular(Context& context, const Call& call) {
  const TypeId result = ResolveOverload(context, call, SignatureOf(call.op));
  return Apply(context, call.op, result, call.arguments, call.span);
}

// Numbers.

Operand CheckSelect(Context& context, const Call& call) {
  ir::Signature signature = {.domain = ir::kNumbers | ir::kBools,
                             .result = Pattern::kT,
                             .arity = 3,
                             .operands = {Pattern::kT, Pattern::kT, Pattern::kBool}};
  if (call.arguments.size() == 3 && context.types[call.arguments[2].type].is_vector()) {
    signature.operands[2] = Pattern::kBoolsLikeT;
  }
  const TypeId result = ResolveOverload(context, call, signature);
  return Apply(context, Op::kSelect, result,
               {call.arguments[2], call.arguments[1], call.arguments[0]}, call.span);
}

Operand CheckMix(Context& context, const Call& call) {
  ir::Signature by_scalar = SignatureOf(Op::kMix);
  by_scalar.operands[2] = Pattern::kScalarOfT;
  TypeId result = TryOverloads(context, call, SignatureOf(Op::kMix));
  if (!result) result = TryOverloads(context, call, by_scalar);
  if (!result) {
    FailOverload(
        context, call,
        {DescribeSignature(call, SignatureOf(Op::kMix)), DescribeSignature(call, by_scalar)});
  }
  call.arguments[2] = Splat(context, call.arguments[2], context.types[result].lanes());
  return Apply(context, Op::kMix, result, call.arguments, call.span);
}

// With an abstract float, the exponent is abstract too and need not fit in an i32. We clamp it to
// that range, which does not change the result.
Operand CheckLdexp(Context& context, const Call& call) {
  ir::Signature signature = SignatureOf(Op::kLdexp);
  signature.operands[1] = Pattern::kI32sLikeT;
  const std::span<Operand> arguments = call.arguments;
  if (arguments.size() == 2 && context.rules[arguments[0].type].is_abstract() &&
      context.rules[arguments[1].type].leaf == kAbstractInt &&
      context.types[arguments[1].type].of_integers()) {
    const auto bound = [&](int64_t value) {
      return Constant(context, context.module.Integer(arguments[1].type, value), arguments[1].span);
    };
    arguments[1] = Apply(context, Op::kClamp, arguments[1].type,
                         {arguments[1], bound(INT32_MIN), bound(INT32_MAX)}, arguments[1].span);
  }
  return Apply(context, Op::kLdexp, ResolveOverload(context, call, signature), arguments,
               call.span);
}

Operand CheckModf(Context& context, const Call& call) {
  const TypeId type = ResolveOverload(context, call, SignatureOf(Op::kTrunc));
  const Operand whole = Apply(context, Op::kTrunc, type, call.arguments, call.span);
  const Operand fraction = Apply(context, Op::kSub, type, {call.arguments[0], whole}, call.span);
  return Apply(context, Op::kConstruct, context.rules.ResultStruct(ResultKind::kModf, type),
               {fraction, whole}, call.span);
}

Operand CheckFrexp(Context& context, const Call& call) {
  const TypeId type = ResolveOverload(context, call, SignatureOf(Op::kFrexpFraction));
  const TypeId result = context.rules.ResultStruct(ResultKind::kFrexp, type);
  const Operand fraction = Apply(context, Op::kFrexpFraction, type, call.arguments, call.span);
  const Operand exponent =
      Apply(context, Op::kFrexpExponent, context.types.WithScalar(type, ir::kI32), call.arguments,
            call.span);
  return Apply(context, Op::kConstruct, result,
               {fraction, Cast(context, exponent, context.types.ElementOf(result, 1))}, call.span);
}

bool HasNegativeLane(Context& context, const Operand& constant) {
  const auto is_natural = [&](ir::Value lane) { return context.module.IntegerOf(lane) >= 0; };
  return !AllLanes(context.module, constant.value, is_natural);
}

Operand CheckBitcast(Context& context, const Call& call) {
  if (call.template_arguments.count != 1 || call.arguments.size() != 1) {
    context.Fail(call.span, "'bitcast' is written 'bitcast<T>(value)'");
  }
  const TypeId type = CheckType(context, context.ast[call.template_arguments][0]);
  Operand operand = call.arguments[0];
  // A non-negative abstract integer converts directly to u32, so bitcast<u32>(0xFFFFFFFF) is legal
  // although the value does not fit in an i32.
  const bool keeps_its_value = context.types[type].of_unsigned() && IsConstant(context, operand) &&
                               context.rules.Converts(operand.type, type) &&
                               !HasNegativeLane(context, operand);
  operand = keeps_its_value ? Cast(context, operand, type) : Concretize(context, operand);
  for (const TypeId side : {type, operand.type}) {
    const ir::Type info = context.types[side];
    if (!(info.is_scalar() || info.is_vector()) || info.of_bools()) {
      context.Fail(kTypeMismatch, call.span, "'bitcast' works on numbers and vectors of them, not ",
                   context.Quote(side));
    }
  }
  if (context.types[type].size != context.types[operand.type].size) {
    context.Fail(kTypeMismatch, call.span, "'bitcast' cannot turn ", context.Quote(operand.type),
                 " into ", context.Quote(type), ", which has another size");
  }
  return operand.type == type ? operand : Apply(context, Op::kBitcast, type, {operand}, call.span);
}

// Memory.

// The type of the only argument, if that is a pointer.
ir::Type OnlyPointer(Context& context, const Call& call) {
  if (call.arguments.size() != 1) return {};
  const ir::Type type = context.types[call.arguments[0].type];
  return type.is_pointer() ? type : ir::Type();
}

Operand CheckArrayLength(Context& context, const Call& call) {
  const ir::Type pointer = OnlyPointer(context, call);
  if (!pointer.is_pointer() || !context.types[pointer.element].is_runtime_array() ||
      context.rules[pointer.element].is_buffer) {
    FailOverload(context, call, {"arrayLength(ptr<storage, array<T>>) -> u32"});
  }
  return Apply(context, Op::kArrayLength, ir::kU32, call.arguments, call.span);
}

Operand CheckAtomic(Context& context, const Call& call) {
  const Operand old = IsFloatAtomicCall(context, call) ? CheckFloatAtomic(context, call)
                                                       : CheckRegular(context, call);
  context.Exclude(Stage::kVertex, call.span, call.name);
  const Usage usage = call.op == Op::kAtomicLoad    ? kReads
                      : call.op == Op::kAtomicStore ? kWrites
                                                    : kReadsAndWrites;
  context.aliasing.NoteUse(context.current, call.arguments[0].root, usage);
  return old;
}

// The IR's op never fails spuriously, so it exchanged exactly if the old value is the expected one.
Operand CheckCompareExchange(Context& context, const Call& call) {
  const Operand old = CheckAtomic(context, call);
  const Operand exchanged = Apply(context, Op::kEq, ir::kBool, {old, call.arguments[1]}, call.span);
  return Apply(context, Op::kConstruct,
               context.rules.ResultStruct(ResultKind::kCompareExchange, old.type), {old, exchanged},
               call.span);
}

Operand CheckAtomicStoreMinMax(Context& context, const Call& call) {
  context.Require(Extension::kAtomicVec2uMinMax, call.span, call.name);
  const TypeId pair = context.types.Vector(ir::kU32, 2);
  const TypeId pointer = context.types.Pointer(ir::Space::kStorage, context.types.Atomic(ir::kU64));
  if (call.arguments.size() != 2 || call.arguments[0].type != pointer ||
      !context.rules.Converts(call.arguments[1].type, pair)) {
    FailOverload(context, call,
                 {Concat(call.name, "(ptr<storage, atomic<vec2u>, read_write>, vec2u)")});
  }
  context.Exclude(Stage::kVertex, call.span, call.name);
  context.aliasing.NoteUse(context.current, call.arguments[0].root, kReadsAndWrites);
  const Operand bits =
      Apply(context, Op::kBitcast, ir::kU64, {Cast(context, call.arguments[1], pair)}, call.span);
  Apply(context, call.op, ir::kU64, {call.arguments[0], bits}, call.span);
  return {.type = ir::kVoid, .span = call.span};
}

// Work shared between invocations.

Operand Barrier(Context& context, const Call& call, ir::Flags memory) {
  context.LimitTo(Stage::kCompute, call.span, call.name);
  return Apply(context, Op::kBarrier, ir::kVoid, {}, call.span, memory);
}

template <ir::Flags kMemory>
Operand CheckBarrier(Context& context, const Call& call) {
  ResolveOverload(context, call, {});
  return Barrier(context, call, kMemory);
}

// workgroupUniformLoad becomes a load between two barriers. The uniformity analysis recognizes the
// load because it has the same span as the barrier before it.
Operand CheckUniformLoad(Context& context, const Call& call) {
  const ir::Type pointer = OnlyPointer(context, call);
  const bool is_workgroup = pointer.is_pointer() && pointer.space == ir::Space::kWorkgroup;
  const bool is_atomic =
      is_workgroup && context.types[pointer.element].kind == ir::TypeKind::kAtomic;
  if (!is_workgroup || (!is_atomic && !context.rules[pointer.element].constructible)) {
    FailOverload(context, call,
                 {"workgroupUniformLoad(ptr<workgroup, T>) -> T, where T is constructible",
                  "workgroupUniformLoad(ptr<workgroup, atomic<T>>) -> T"});
  }
  context.aliasing.NoteUse(context.current, call.arguments[0].root, kReads);
  Barrier(context, call, ir::Flags::kWorkgroupMemory);
  const Operand value = Apply(context, is_atomic ? Op::kAtomicLoad : Op::kLoad,
                              is_atomic ? context.types[pointer.element].element : pointer.element,
                              call.arguments, call.span);
  Barrier(context, call, ir::Flags::kWorkgroupMemory);
  if (!context.types[pointer.element].is_float_atomic()) return value;
  return Apply(context, Op::kBitcast, ir::kF32, {value}, call.span);
}

Operand CheckDerivative(Context& context, const Call& call) {
  context.LimitTo(Stage::kFragment, call.span, call.name);
  return CheckRegular(context, call);
}

Operand CheckSubgroup(Context& context, const Call& call) {
  context.Require(Extension::kSubgroups, call.span, call.name);
  context.Exclude(Stage::kVertex, call.span, call.name);
  if (!call.arguments.empty() && Is64BitInteger(context.rules[call.arguments[0].type].leaf)) {
    context.Fail(kTypeMismatch, call.span, "'", call.name, "' does not take 64-bit integers");
  }
  const bool is_broadcast = call.op == Op::kSubgroupBroadcast || call.op == Op::kQuadBroadcast;
  if (call.arguments.size() == 2 && (is_broadcast || call.op == Op::kSubgroupShuffle)) {
    Operand& invocation = call.arguments[1];
    if (is_broadcast) RequireConstant(context, invocation, "the invocation to broadcast from");
    if (invocation.type == ir::kI32) invocation = Cast(context, invocation, ir::kU32);
  }
  return CheckRegular(context, call);
}

struct Row {
  std::string_view name;
  Builtin builtin;
};

// The builtins that are not exactly one op with a regular signature.
constexpr auto kIrregularBuiltins = std::to_array<Row>({
    {"arrayLength", {CheckArrayLength, Op::kArrayLength}},
    {"atomicCompareExchangeWeak", {CheckCompareExchange, Op::kAtomicCompareExchange}},
    {"atomicStoreMax", {CheckAtomicStoreMinMax, Op::kAtomicMax}},
    {"atomicStoreMin", {CheckAtomicStoreMinMax, Op::kAtomicMin}},
    {"bitcast", {CheckBitcast, Op::kBitcast}},
    {"bufferArrayView", {CheckBufferArrayView, kViewOp}},
    {"bufferLength", {CheckBufferLength, Op::kArrayLength}},
    {"bufferView", {CheckBufferView, kViewOp}},
    {"frexp", {CheckFrexp, Op::kFrexpFraction}},
    {"ldexp", {CheckLdexp, Op::kLdexp}},
    {"mix", {CheckMix, Op::kMix}},
    {"modf", {CheckModf, Op::kTrunc}},
    {"select", {CheckSelect, Op::kSelect}},
    {"storageBarrier", {CheckBarrier<ir::Flags::kStorageMemory>, Op::kBarrier}},
    {"textureBarrier", {CheckBarrier<ir::Flags::kTextureMemory>, Op::kBarrier}},
    {"workgroupBarrier", {CheckBarrier<ir::Flags::kWorkgroupMemory>, Op::kBarrier}},
    {"workgroupUniformLoad", {CheckUniformLoad, Op::kLoad}},
});

Builtin BuiltinFor(Op op) {
  if (ir::kAtomicOps.Has(op)) return {CheckAtomic, op};
  if (ir::kSubgroupMatrixOps.Has(op)) return {CheckSubgroupMatrixBuiltin, op};
  if (ir::kSubgroupOps.Has(op)) return {CheckSubgroup, op};
  return {ir::kDerivativeOps.Has(op) ? CheckDerivative : CheckRegular, op};
}

// An invocation op's WGSL name is a built-in value, such as `position`, and not a function.
std::string_view FunctionName(Op op) { return ir::kInvocationOps.Has(op) ? "" : ir::Info(op).wgsl; }

}  // namespace

Builtin FindBuiltin(std::string_view name) {
  for (const Row& row : kIrregularBuiltins) {
    if (row.name == name) return row.builtin;
  }
  if (name.starts_with("texture")) return FindTextureBuiltin(name);
  const std::optional<Op> op = ir::FindWgslOp(name);
  return op && FunctionName(*op) == name ? BuiltinFor(*op) : Builtin();
}

std::vector<std::string_view> BuiltinNames() {
  const std::span<const std::string_view> texture_names = TextureBuiltinNames();
  std::vector<std::string_view> names(texture_names.begin(), texture_names.end());
  for (const Row& row : kIrregularBuiltins) names.push_back(row.name);
  for (const ir::OpInfo& row : ir::kOpTable.rows()) names.push_back(FunctionName(row.op));
  return names;
}

}  // namespace refract::wgsl
