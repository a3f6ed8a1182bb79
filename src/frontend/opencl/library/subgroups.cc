// The sub_group_* functions: those of cl_khr_subgroups, and of the cl_khr_subgroup_* extensions.
//
// Only 32-bit values travel between lanes. Metal has no sub-group functions on wider ones, and on
// Vulkan every other width is an optional feature.

#include <algorithm>

#include "frontend/opencl/library/fold.h"
#include "frontend/opencl/library/library.h"
#include "ir/ballots.h"

namespace refract::opencl_library {
namespace {

using enum ir::Op;
using Extent = Fold::Extent;

// Applies a shuffle or a broadcast to the bits of a value of any type. `lane` is the op's second
// operand, if it has one.
Value Exchange(Builder& b, Op op, Value x, Value lane = {}) {
  const TypeId id = b.TypeOf(x);
  const ir::Type type = b.types()[id];
  const auto exchange = [&](Value words) {
    return lane ? b.Emit(op, {words, lane}) : b.Emit(op, {words});
  };
  if (type.bits == 32 && type.lanes() <= 4) return exchange(x);
  if (type.is_vector()) {
    return FromLanes(b, id, [&](uint32_t i) { return Exchange(b, op, b.Extract(x, i), lane); });
  }
  if (type.bits == 64) return b.Bitcast(id, exchange(b.Bitcast(b.types().Vector(ir::kU32, 2), x)));
  const Value bits = AsIntegers(b, ir::TypeKind::kUnsigned, x);
  return b.Bitcast(id, b.Convert(b.TypeOf(bits), exchange(b.Convert(ir::kU32, bits))));
}

// Reductions and scans.

struct FoldOp {
  Op combine;
  Extent extent;
  Op op;
};

constexpr FoldOp kFoldOps[] = {
    {kAdd, Extent::kAll, kSubgroupAdd},
    {kMul, Extent::kAll, kSubgroupMul},
    {kMin, Extent::kAll, kSubgroupMin},
    {kMax, Extent::kAll, kSubgroupMax},
    {kAnd, Extent::kAll, kSubgroupAnd},
    {kOr, Extent::kAll, kSubgroupOr},
    {kXor, Extent::kAll, kSubgroupXor},
    {kAdd, Extent::kInclusive, kSubgroupInclusiveAdd},
    {kMul, Extent::kInclusive, kSubgroupInclusiveMul},
    {kAdd, Extent::kExclusive, kSubgroupExclusiveAdd},
    {kMul, Extent::kExclusive, kSubgroupExclusiveMul},
};

// Reads each lane of the cluster in turn. In place of an inactive lane, a work-item reads itself.
Value FoldLaneByLane(Builder& b, const Fold& fold, Value x, Value cluster_size) {
  const Value self = b.Emit(kSubgroupLane);
  const Value active = b.Emit(kSubgroupBallot, {b.module().Bool(true)});
  const Value first = b.Emit(kAnd, {self, b.Emit(kSub, {b.U32(0), cluster_size})});
  Accumulator accumulator(b, fold, b.TypeOf(x), self);
  b.For(b.U32(0), cluster_size, b.U32(1), [&](Value index) {
    const Value lane = b.Emit(kAdd, {first, index});
    const Value is_active = ir::HasLane(b, active, lane);
    const Value source = b.Emit(kSelect, {is_active, lane, self});
    accumulator.Offer(lane, Exchange(b, kSubgroupShuffle, x, source), is_active);
  });
  return accumulator.Total();
}

// The arguments are the value, and then the size of a cluster if there is one.
Value FoldSubgroup(Builder& b, const Fold& fold, Values arguments) {
  const TypeId id = b.TypeOf(arguments[0]);
  const Value x = fold.is_logical ? b.Convert(id, IsNonzero(b, arguments[0])) : arguments[0];
  if (arguments.size() > 1) return FoldLaneByLane(b, fold, x, arguments[1]);
  const ir::Type type = b.types()[id];
  const auto* row = std::ranges::find_if(kFoldOps, [&](const FoldOp& each) {
    return each.combine == fold.combine && each.extent == fold.extent;
  });
  if (row == std::end(kFoldOps) || type.bits == 64) {
    return FoldLaneByLane(b, fold, x, b.Emit(kSubgroupSize));
  }
  const Value word = b.Convert(ir::Types::Scalar(type.kind, 32), x);
  return b.Convert(id, b.Emit(row->op, {word}));
}

// Shuffles. We use the general one, because the IR's broadcast needs a constant lane, and its other
// shuffles need the same distance in every lane.

Value ReadLane(Builder& b, Values x) { return Exchange(b, kSubgroupShuffle, x[0], x[1]); }

// Reads the lane that `kStep` computes from the work-item's own and x[1]. The number wraps round
// within the cluster whose size is x[2], or else within the sub-group.
template <Op kStep>
Value ReadRelative(Builder& b, Values x) {
  const Value self = b.Emit(kSubgroupLane);
  const Value size = x.size() > 2 ? x[2] : b.Emit(kSubgroupSize);
  const Value stepped = b.Emit(kStep, {self, b.Convert(ir::kU32, x[1])});
  Value lane = b.Emit(kAnd, {stepped, b.Emit(kSub, {size, b.U32(1)})});
  if (x.size() > 2) {
    lane = b.Emit(kOr, {lane, b.Emit(kAnd, {self, b.Emit(kSub, {b.U32(0), size})})});
  }
  return Exchange(b, kSubgroupShuffle, x[0], lane);
}

Value ReadFirst(Builder& b, Values x) { return Exchange(b, kSubgroupBroadcastFirst, x[0]); }

// Votes and ballots.

template <Op kOp>
Value Vote(Builder& b, Values x) {
  return b.Emit(kOp, {IsNonzero(b, x[0])});
}

Value AllEqual(Builder& b, Values x) {
  return b.Emit(kSubgroupAll, {b.Emit(kEq, {x[0], ReadFirst(b, x)})});
}

Value ExtractBit(Builder& b, Values x) {
  return ir::HasLane(b, x[0], x.size() > 1 ? x[1] : b.Emit(kSubgroupLane));
}

Value CountBits(Builder& b, Values x) { return ir::CountLanes(b, x[0], ir::EveryLane(b)); }

template <Op kRelation>
Value ScanBits(Builder& b, Values x) {
  return ir::CountLanes(b, x[0], ir::LanesComparedToOwn(b, kRelation));
}

template <bool kLowest>
Value FindBit(Builder& b, Values x) {
  return ir::FindLane(b, x[0], kLowest);
}

// `name` follows "sub_group_" or "sub_group_non_uniform_".
struct Function {
  std::string_view name;
  Value (*emit)(Builder& b, Values arguments);
};

constexpr Function kFunctions[] = {
    {"all", Vote<kSubgroupAll>},
    {"all_equal", AllEqual},
    {"any", Vote<kSubgroupAny>},
    {"ballot", Vote<kSubgroupBallot>},
    {"ballot_bit_count", CountBits},
    {"ballot_bit_extract", ExtractBit},
    {"ballot_exclusive_scan", ScanBits<kLt>},
    {"ballot_find_lsb", FindBit<true>},
    {"ballot_find_msb", FindBit<false>},
    {"ballot_inclusive_scan", ScanBits<kLe>},
    {"broadcast", ReadLane},
    {"broadcast_first", ReadFirst},
    {"clustered_rotate", ReadRelative<kAdd>},
    {"inverse_ballot", ExtractBit},
    {"rotate", ReadRelative<kAdd>},
    {"shuffle", ReadLane},
    {"shuffle_down", ReadRelative<kAdd>},
    {"shuffle_up", ReadRelative<kSub>},
    {"shuffle_xor", ReadRelative<kXor>},
};

// Whether cl_khr_subgroups has this overload, so that OpenCL C output can call the device's own.
Native IsInFirstExtension(Builder& b, const Call& call) {
  std::string_view name = call.name;
  Consume(name, "sub_group_");
  const ir::Type type = b.TypeInfo(call.arguments[0]);
  const bool has_name = name == "all" || name == "any" || name == "broadcast" || Fold::Named(name);
  const bool has_type = type.is_scalar() && (type.of_floats() || type.bits >= 32);
  return has_name && has_type ? Native::kYes : Native::kNo;
}

}  // namespace

Emitted EmitSubgroupFunction(Library& library, Builder& builder, const Call& call) {
  std::string_view name = call.name;
  if (!Consume(name, "sub_group_")) return std::nullopt;
  Consume(name, "non_uniform_");
  const Function* function = FindRow(kFunctions, name);
  Consume(name, "clustered_");
  const std::optional<Fold> fold = Fold::Named(name);
  if (function == nullptr && !fold) return std::nullopt;
  const auto emit = [&](Builder& body, Values x) {
    return body.Convert(call.result, fold ? FoldSubgroup(body, *fold, x) : function->emit(body, x));
  };
  return library.Outline(builder, call, emit, IsInFirstExtension(builder, call));
}

}  // namespace refract::opencl_library
