#include "backend/msl/passes/add_polyfills.h"

#include <algorithm>
#include <optional>
#include <set>
#include <vector>

#include "backend/msl/passes/call_matrix_functions.h"
#include "backend/text/passes/polyfills.h"
#include "backend/text/passes/sample_inputs.h"
#include "base/concat.h"
#include "ir/analysis.h"
#include "ir/op_table.h"
#include "ir/rewrite.h"

namespace refract::msl {
namespace {

using text::CallIntrinsic;

constexpr ir::OpSet kOps = ir::kAtomicOps | ir::OpSet{Op::kCall, Op::kClamp, Op::kFrexpFraction,
                                                      Op::kFrexpExponent, Op::kSubgroupBallot};

// The IR's compare-exchange never fails spuriously, so we retry Metal's weak one in a loop. In a
// fragment shader's helper thread it may fail for ever, so such a thread leaves the loop.
Value CompareExchange(Builder& b, ir::Values parameters, bool in_fragment) {
  const Value expected = parameters[1];
  const Value observed = b.Named("observed", b.Var(b.TypeOf(expected), expected));
  const auto break_if = [&](Value done) { b.Emit(Op::kBreakUnless, {b.Emit(Op::kNot, {done})}); };
  b.Within(b.function().first_block(b.Loop()), [&] {
    break_if(CallIntrinsic(b,
                           "atomic_compare_exchange_weak_explicit($0, $1, $2, "
                           "memory_order_relaxed, memory_order_relaxed)",
                           ir::kBool, {parameters[0], observed, parameters[2]}));
    break_if(b.Emit(Op::kNe, {b.Load(observed), expected}));
    if (in_fragment) break_if(CallIntrinsic(b, "simd_is_helper_thread()", ir::kBool, {}));
  });
  return b.Load(observed);
}

// The bits beyond the SIMD-group's size are undefined. That size is a power of two up to 64.
Value Ballot(Builder& b, ir::Values vote) {
  const ir::TypeId halves = b.types().Vector(ir::kU32, 2);
  const Value bits = b.Named(
      "bits", CallIntrinsic(b, "as_type<uint2>((simd_vote::vote_t)simd_ballot($0))", halves, vote));
  b.module()[b.function().operand(bits.inst(), 0).function()].builtin.kind =
      ir::BuiltinKind::kSubgroupFunction;
  const Value size = b.Emit(Op::kSubgroupSize);
  const Value spare = b.Emit(Op::kSub, {b.U32(32), b.Emit(Op::kMin, {size, b.U32(32)})});
  const Value low = b.Emit(Op::kAnd, {b.Extract(bits, 0), b.Emit(Op::kShr, {b.U32(~0U), spare})});
  const Value high =
      b.Emit(Op::kSelect, {b.Emit(Op::kGt, {size, b.U32(32)}), b.Extract(bits, 1), b.U32(0)});
  return b.Construct(b.types().Vector(ir::kU32, 4), {low, high, b.U32(0), b.U32(0)});
}

// Our library converts halves with integer arithmetic, for devices that lack the type. Metal's own
// conversions round to even and keep subnormals, as section 8.6 of its specification says.
void UseHalfConversions(Builder& builder, InstId call, FeatureSet features) {
  if (!features.Has(Feature::kFp16)) return;
  ir::Function& function = builder.function();
  const ir::BuiltinKind kind = builder.module()[function.operand(call, 0).function()].builtin.kind;
  if (kind == ir::BuiltinKind::kDecodeHalf) {
    function.Rewrite(call, Op::kConvert, {builder.Bitcast(ir::kF16, function.operand(call, 1))});
  } else if (kind == ir::BuiltinKind::kEncodeHalf) {
    function.Rewrite(call, Op::kBitcast, {builder.Convert(ir::kF16, function.operand(call, 1))});
  }
}

void PointToAtomic(Builder& builder, InstId inst) {
  ir::Types& types = builder.types();
  const Value pointer = builder.function().operand(inst, 0);
  const ir::TypeId pointee = builder.TypeInfo(pointer).element;
  if (!types[pointee].is_scalar()) return;
  const ir::TypeId type = types.WithPointee(builder.TypeOf(pointer), types.Atomic(pointee));
  builder.function().SetOperand(inst, 0, builder.Emit(Op::kPointerCast, type, {pointer}));
}

// The guard that follows a `discard` yields an atomic's result, whether or not anything reads it.
bool IsRead(const ir::Function& function, const IdMap<InstId, uint32_t>& uses, InstId inst) {
  const InstId next = function.next(inst);
  if (uses.Get(inst) == 1 && function.Is(next, Op::kYield) && function.operand(next, 0) == inst) {
    return uses.Get(function[function.parent(inst)].owner) != 0;
  }
  return uses.Get(inst) != 0;
}

// Metal's only 64-bit atomics are an unsigned minimum and maximum in a buffer, with no result.
void ReplaceWideAtomics(ir::Module& module, ir::Function& function) {
  std::optional<IdMap<InstId, uint32_t>> uses;
  ir::ForEach(module, function, ir::kAtomicOps, [&](Builder& builder, InstId inst) {
    const ir::Type pointer = builder.TypeInfo(function.operand(inst, 0));
    if (module.types[pointer.element].size != 8) return;
    if (!uses) uses = ir::CountUses(function);
    const Op op = function.op(inst);
    if ((op != Op::kAtomicMin && op != Op::kAtomicMax) || function[inst].type != ir::kU64 ||
        pointer.space == Space::kWorkgroup || IsRead(function, *uses, inst)) {
      RefuseForLackOf(Feature::kInt64Atomics, builder.span(),
                      "Metal's 64-bit atomics only store an unsigned minimum or maximum in a "
                      "buffer, and this one needs");
    }
    PointToAtomic(builder, inst);
    CallIntrinsic(builder,
                  Concat("atomic_", op == Op::kAtomicMin ? "min" : "max",
                         "_explicit($0, $1, memory_order_relaxed)"),
                  ir::kVoid, function.operands(inst));
    function.Replace(inst, module.Zero(ir::kU64));
  });
}

std::set<const ir::Function*> FindFunctionsOfKernels(const ir::Module& module) {
  std::vector<ir::FunctionId> kernels;
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    if (entry_point.stage == Stage::kCompute) kernels.push_back(entry_point.function);
  }
  std::set<const ir::Function*> reached;
  for (const ir::FunctionId id : ir::CallGraph(module).From(kernels).functions) {
    reached.insert(&module[id]);
  }
  return reached;
}

}  // namespace

void AddPolyfills(ir::Module& module, const Options& options) {
  text::MoveInputsToSamples(module, "get_sample_position($0)");
  for (const FunctionId id : std::vector(module.functions)) ReplaceWideAtomics(module, module[id]);
  CallMatrixFunctions(module);
  text::Polyfills polyfills;
  std::optional<std::set<const ir::Function*>> in_kernels;
  ir::ForEach(module, kOps, [&](Builder& builder, InstId inst) {
    const Op op = builder.function().op(inst);
    if (op == Op::kCall) return UseHalfConversions(builder, inst, options.features);
    if (op == Op::kClamp) return text::ExpandUnorderedClamp(builder, inst);
    if (op == Op::kSubgroupBallot)
      return polyfills.Replace(builder, inst, "ballot", {"vote"}, Ballot);
    if (!ir::kAtomicOps.Has(op)) return polyfills.ReplaceFrexp(builder, inst, "frexp($0, *$1)");
    PointToAtomic(builder, inst);
    if (op != Op::kAtomicCompareExchange) return;

    // A vertex shader has no atomics, so a function that no kernel reaches runs in fragments.
    if (!in_kernels) in_kernels = FindFunctionsOfKernels(module);
    const bool in_fragment = !in_kernels->contains(&builder.function());
    const ir::Space space = builder.TypeInfo(builder.function().operand(inst, 0)).space;
    polyfills.Replace(builder, inst,
                      Concat(in_fragment ? "fragment_" : "", "compare_exchange_", SpaceName(space)),
                      {"object", "expected", "desired"}, [&](Builder& b, ir::Values given) {
                        return CompareExchange(b, given, in_fragment);
                      });
  });
}

}  // namespace refract::msl
