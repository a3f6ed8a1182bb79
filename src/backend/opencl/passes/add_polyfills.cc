#include "backend/opencl/passes/add_polyfills.h"

#include <cstdint>
#include <string>

#include "backend/text/passes/polyfills.h"
#include "base/concat.h"
#include "ir/op_table.h"
#include "ir/ops/formula.h"
#include "ir/rewrite.h"

namespace refract::opencl {
namespace {

using text::CallIntrinsic;

constexpr ir::OpSet kOps =
    ir::kSubgroupOps |
    ir::OpSet{Op::kCall,          Op::kExtract,       Op::kClamp,           Op::kFrexpFraction,
              Op::kFrexpExponent, Op::kPack2x16Float, Op::kUnpack2x16Float, Op::kQuantizeToF16,
              Op::kAtomicLoad,    Op::kAtomicStore,   Op::kGlobalId,        Op::kLocalIndex};

Value Lane(Builder& b, Values parameters) {
  const Value lanes = b.Named("lanes", b.Var(b.TypeOf(parameters[0]), parameters[0]));
  return b.Load(b.Emit(Op::kAccess, {lanes, parameters[1]}));
}

// Arithmetic on halves is optional, but every device can store and load them. This returns a
// variable that holds the bits of the halves.
Value StoreHalves(Builder& b, Value floats) {
  const uint32_t lanes = b.TypeInfo(floats).lanes();
  const Value halves = b.Named("halves", b.Var(b.types().Vector(ir::kU16, lanes)));
  const std::string count = lanes == 1 ? "" : Concat(lanes);
  CallIntrinsic(b, Concat("vstore_half", count, "_rte($0, 0, (private half*)$1)"), ir::kVoid,
                {floats, halves});
  return halves;
}

Value LoadHalves(Builder& b, Value halves) {
  const uint32_t lanes = b.types()[b.TypeInfo(halves).element].lanes();
  return CallIntrinsic(
      b, Concat("vload_half", lanes == 1 ? "" : Concat(lanes), "(0, (const private half*)$0)"),
      b.types().Vector(ir::kF32, lanes), {halves});
}

Value PackHalves(Builder& b, Values v) {
  return b.Bitcast(b.function().result_type, b.Load(StoreHalves(b, v[0])));
}

Value UnpackHalves(Builder& b, Values bits) {
  const ir::TypeId type = b.types().Vector(ir::kU16, b.TypeInfo(bits[0]).bits / 16);
  return LoadHalves(b, b.Named("halves", b.Var(type, b.Bitcast(type, bits[0]))));
}

Value Quantize(Builder& b, Values v) { return LoadHalves(b, StoreHalves(b, v[0])); }

// Replaces our library's conversions of halves, which use integer arithmetic.
void UseHalfConversions(text::Polyfills& polyfills, Builder& builder, InstId call) {
  const ir::BuiltinKind kind =
      builder.module()[builder.function().operand(call, 0).function()].builtin.kind;
  if (kind == ir::BuiltinKind::kDecodeHalf) {
    polyfills.Replace(builder, call, "from_half", {"bits"}, UnpackHalves);
  } else if (kind == ir::BuiltinKind::kEncodeHalf) {
    polyfills.Replace(builder, call, "to_half", {"x"}, PackHalves);
  }
}

Value GlobalId(Builder& b, Values /*none*/) {
  return b.Emit(Op::kSub, {b.Emit(Op::kOffsetGlobalId), b.Emit(Op::kGlobalOffset)});
}

Value LocalIndex(Builder& b, Values /*none*/) {
  Value index = b.Extract(b.Emit(Op::kLocalId), 2);
  for (const uint32_t axis : {1U, 0U}) {
    index = b.Emit(Op::kMul, {index, b.Extract(b.Emit(Op::kWorkgroupSize), axis)});
    index = b.Emit(Op::kAdd, {index, b.Extract(b.Emit(Op::kLocalId), axis)});
  }
  return index;
}

// Builds quad ops from shuffles, and applies an op on a vector to each lane in turn.
void ReplaceSubgroupOp(text::Polyfills& polyfills, Builder& builder, InstId inst) {
  const Op op = builder.function().op(inst);
  const ir::TypeId type = builder.TypeOf(inst);
  const bool is_quad = ir::kQuadOps.Has(op);
  if (!is_quad && (!builder.types()[type].is_vector() || op == Op::kSubgroupBallot)) return;
  polyfills.Replace(builder, inst, ir::Info(op).name, {"v", "lane"}, [&](Builder& b, Values given) {
    Op scalar_op = op;
    Value lane = given.size() == 2 ? given[1] : Value();
    if (op == Op::kQuadBroadcast) {
      scalar_op = Op::kSubgroupShuffle;
      lane = b.Emit(Op::kAdd, {b.Emit(Op::kAnd, {b.Emit(Op::kSubgroupLane), b.U32(~3U)}), lane});
    } else if (is_quad) {
      scalar_op = Op::kSubgroupShuffleXor;
      lane = b.U32(text::QuadSwapMask(op));
    }
    return ir::Formula(b).Build(type, [&](uint32_t index) {
      const Value x = b.types()[type].is_vector() ? b.Extract(given[0], index) : given[0];
      return lane ? b.Emit(scalar_op, {x, lane}) : b.Emit(scalar_op, {x});
    });
  });
}

}  // namespace

void AddPolyfills(ir::Module& module) {
  text::Polyfills polyfills;
  ir::ForEach(module, kOps, [&](Builder& builder, InstId inst) {
    ir::Function& function = builder.function();
    const auto operand = [&](uint32_t index) { return function.operand(inst, index); };
    switch (function.op(inst)) {
      case Op::kExtract:
        if (operand(1).constant() || !builder.TypeInfo(operand(0)).is_vector()) return;
        return polyfills.Replace(builder, inst, "lane", {"v", "index"}, Lane);
      case Op::kCall:
        return UseHalfConversions(polyfills, builder, inst);
      case Op::kClamp:
        return text::ExpandUnorderedClamp(builder, inst);
      case Op::kFrexpFraction:
      case Op::kFrexpExponent:
        return polyfills.ReplaceFrexp(builder, inst, "frexp($0, $1)");
      case Op::kPack2x16Float:
        return polyfills.Replace(builder, inst, "to_halves", {"v"}, PackHalves);
      case Op::kUnpack2x16Float:
        return polyfills.Replace(builder, inst, "from_halves", {"bits"}, UnpackHalves);
      case Op::kQuantizeToF16:
        return polyfills.Replace(builder, inst, "quantize", {"v"}, Quantize);
      case Op::kAtomicLoad:
        return function.Rewrite(inst, Op::kAtomicOr, {operand(0), builder.Like(inst, 0)});
      case Op::kAtomicStore:
        function.SetType(inst, builder.TypeOf(operand(1)));
        return function.Rewrite(inst, Op::kAtomicExchange, {operand(0), operand(1)});
      case Op::kGlobalId:
        return polyfills.Replace(builder, inst, "global_id", {}, GlobalId);
      case Op::kLocalIndex:
        return polyfills.Replace(builder, inst, "local_index", {}, LocalIndex);
      default:
        return ReplaceSubgroupOp(polyfills, builder, inst);
    }
  });
}

}  // namespace refract::opencl
