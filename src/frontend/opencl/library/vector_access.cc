// vload, vstore and their half forms. The pointer is aligned only for a scalar, so each lane is
// accessed separately. We emit them inline, so that passes can see which buffer the pointer is
// from.

#include "frontend/opencl/library/library.h"
#include "frontend/opencl/library/rounding.h"

namespace refract::opencl_library {
namespace {

// The offset is a size_t, but stencil kernels pass -1. A C++ compiler, such as Metal's, may assume
// that an unsigned offset never wraps, so we keep a signed offset signed.
Value WithItsSign(Builder& builder, Value offset) {
  if (builder.module().IsKnown(offset)) {
    return *builder.module().IntegerOf(offset) < 0 ? builder.Convert(ir::kI64, offset) : offset;
  }
  if (!builder.function().Is(offset, Op::kConvert)) return offset;
  const Value original = builder.function().operand(offset.inst(), 0);
  return builder.TypeInfo(original).of_signed() ? builder.Convert(ir::kI64, original) : offset;
}

// Gives the address of each lane of the vector that a call's offset and pointer arguments select.
class VectorInMemory {
 public:
  // `suffix` is what follows "vload" or "vstore" in the builtin's name.
  VectorInMemory(Builder& builder, const Call& call, std::string_view suffix, uint32_t lanes)
      : builder_(builder) {
    const bool aligned = Consume(suffix, "a");
    is_half_ = suffix.starts_with("_half");
    pointer_ = call.arguments.back();
    // We access halves as u16, so that the device needs no half type.
    if (is_half_) {
      const ir::TypeId encodings = builder.types().WithPointee(builder.TypeOf(pointer_), ir::kU16);
      pointer_ = builder.Emit(Op::kPointerCast, encodings, {pointer_});
    }
    first_ = WithItsSign(builder, call.arguments[call.arguments.size() - 2]);
    const uint32_t stride = aligned && lanes == 3 ? 4 : lanes;
    if (stride != 1) first_ = Advance(Op::kMul, stride);
  }

  bool is_half() const { return is_half_; }

  Value Address(uint32_t lane) {
    return builder_.Emit(Op::kOffset, {pointer_, lane == 0 ? first_ : Advance(Op::kAdd, lane)});
  }

 private:
  // Folds a constant offset, which most are, so that each lane's offset is a constant too.
  Value Advance(Op op, uint32_t amount) {
    ir::Module& module = builder_.module();
    const Value operand = builder_.Like(first_, amount);
    if (module.IsKnown(first_)) return Builder(module).Emit(op, {first_, operand});
    if (builder_.TypeInfo(first_).of_signed())
      op = op == Op::kMul ? Op::kMulNoWrap : Op::kAddNoWrap;
    return builder_.Emit(op, {first_, operand});
  }

  Builder& builder_;
  bool is_half_;
  Value pointer_;
  Value first_;  // The index of lane 0.
};

Value Load(Library& library, Builder& builder, const Call& call, std::string_view suffix) {
  VectorInMemory memory(builder, call, suffix, builder.types()[call.result].lanes());
  const auto decode = [&](Builder& body, ir::Values bits) {
    return library.CallArchived(body, "DecodeHalf", ir::kF32, bits);
  };
  return FromLanes(builder, call.result, [&](uint32_t lane) {
    const Value scalar = builder.Load(memory.Address(lane));
    return memory.is_half() ? library.Outline(builder, {"decode_half", ir::kF32, {scalar}}, decode)
                            : scalar;
  });
}

void Store(Library& library, Builder& builder, const Call& call, std::string_view suffix) {
  const Value data = call.arguments[0];
  const uint32_t lanes = builder.TypeInfo(data).lanes();
  VectorInMemory memory(builder, call, suffix, lanes);
  for (uint32_t lane = 0; lane < lanes; ++lane) {
    Value scalar = Lane(builder, data, lane);
    if (memory.is_half()) scalar = library.Encode(builder, scalar, 16, RoundingOf(suffix));
    builder.Store(memory.Address(lane), scalar);
  }
}

}  // namespace

Emitted EmitVectorAccess(Library& library, Builder& builder, const Call& call) {
  std::string_view suffix = call.name;
  if (Consume(suffix, "vload")) return Load(library, builder, call, suffix);
  if (!Consume(suffix, "vstore")) return std::nullopt;
  Store(library, builder, call, suffix);
  return Value();
}

}  // namespace refract::opencl_library
