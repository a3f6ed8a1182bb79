// shuffle and shuffle2.

#include "frontend/opencl/library/library.h"

namespace refract::opencl_library {
namespace {

// Returns the lane that an index picks from one or two vectors. The index's high bits are ignored.
Value Pick(Builder& builder, Values sources, Value index) {
  const uint32_t lanes = builder.TypeInfo(sources[0]).lanes();
  if (const std::optional<int64_t> known = builder.module().IntegerOf(index)) {
    const auto position = static_cast<uint32_t>(*known);
    return builder.Extract(sources[position / lanes % sources.size()], position % lanes);
  }
  index = builder.Convert(ir::kU32, index);
  const Value lane = builder.Emit(Op::kAnd, {index, builder.U32(lanes - 1)});
  const Value first = builder.Emit(Op::kExtract, {sources[0], lane});
  if (sources.size() == 1) return first;
  const Value which = builder.Emit(Op::kAnd, {index, builder.U32(lanes)});
  return builder.Emit(Op::kSelect, {builder.Emit(Op::kEq, {which, builder.U32(0)}), first,
                                    builder.Emit(Op::kExtract, {sources[1], lane})});
}

}  // namespace

Emitted EmitShuffle(Library& library, Builder& builder, const Call& call) {
  if (call.name != "shuffle" && call.name != "shuffle2") return std::nullopt;
  const auto shuffle = [&](Builder& at, Values arguments) {
    const Values sources(arguments.data(), arguments.size() - 1);
    return FromLanes(at, call.result, [&](uint32_t lane) {
      return Pick(at, sources, at.Extract(arguments.back(), lane));
    });
  };
  return builder.module().IsKnown(call.arguments.back()) ? shuffle(builder, call.arguments)
                                                         : library.Outline(builder, call, shuffle);
}

}  // namespace refract::opencl_library
