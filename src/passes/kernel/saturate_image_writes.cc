#include "passes/kernel/saturate_image_writes.h"

#include <cstdint>

#include "ir/rewrite.h"

namespace refract::passes {
namespace {

// Values of cl_channel_type. The matching 16-bit type is the next value after each.
constexpr uint32_t kSignedInt8 = 0x10D7;
constexpr uint32_t kUnsignedInt8 = 0x10DA;

Value LargestInChannel(ir::Builder& builder, Value image, bool is_signed) {
  const Value channel_type = builder.Extract(builder.QueryTexture(Op::kTextureFormat, image), 1);
  const auto largest = [&](uint32_t bits) {
    return builder.module().Bits(is_signed ? ir::kI32 : ir::kU32,
                                 UINT32_MAX >> (32 - bits + (is_signed ? 1 : 0)));
  };
  const uint32_t bytes = is_signed ? kSignedInt8 : kUnsignedInt8;
  const Value has_bytes = builder.Emit(Op::kEq, {channel_type, builder.U32(bytes)});
  const Value has_shorts = builder.Emit(Op::kEq, {channel_type, builder.U32(bytes + 1)});
  const Value wider = builder.Emit(Op::kSelect, {has_shorts, largest(16), largest(32)});
  return builder.Emit(Op::kSelect, {has_bytes, largest(8), wider});
}

}  // namespace

void SaturateImageWrites(ir::Module& module) {
  ir::ForEach(module, {Op::kTextureStore}, [](ir::Builder& builder, ir::InstId store) {
    ir::Function& function = builder.function();
    const Value image = function.operand(store, ir::kTexture);
    Value texel = function.operand(store, ir::kTexel);
    const ir::Type type = builder.TypeInfo(texel);
    if (!type.of_integers() || builder.TypeInfo(image).texture.format != ir::kUnknownFormat) return;
    const Value largest =
        builder.Splat(LargestInChannel(builder, image, type.of_signed()), type.lanes());
    texel = builder.Emit(Op::kMin, {texel, largest});
    if (type.of_signed())
      texel = builder.Emit(Op::kMax, {texel, builder.Emit(Op::kNot, {largest})});
    function.SetOperand(store, ir::kTexel, texel);
  });
}

}  // namespace refract::passes
