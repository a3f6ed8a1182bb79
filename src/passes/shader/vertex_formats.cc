#include "passes/shader/vertex_formats.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace refract::passes {
namespace {

using enum VertexFormat::Encoding;

constexpr VertexFormat kFormats[] = {
    {"uint8", kUint, 8, 1},
    {"uint8x2", kUint, 8, 2},
    {"uint8x4", kUint, 8, 4},
    {"sint8", kSint, 8, 1},
    {"sint8x2", kSint, 8, 2},
    {"sint8x4", kSint, 8, 4},
    {"unorm8", kUnorm, 8, 1},
    {"unorm8x2", kUnorm, 8, 2},
    {"unorm8x4", kUnorm, 8, 4},
    {"snorm8", kSnorm, 8, 1},
    {"snorm8x2", kSnorm, 8, 2},
    {"snorm8x4", kSnorm, 8, 4},
    {"uint16", kUint, 16, 1},
    {"uint16x2", kUint, 16, 2},
    {"uint16x4", kUint, 16, 4},
    {"sint16", kSint, 16, 1},
    {"sint16x2", kSint, 16, 2},
    {"sint16x4", kSint, 16, 4},
    {"unorm16", kUnorm, 16, 1},
    {"unorm16x2", kUnorm, 16, 2},
    {"unorm16x4", kUnorm, 16, 4},
    {"snorm16", kSnorm, 16, 1},
    {"snorm16x2", kSnorm, 16, 2},
    {"snorm16x4", kSnorm, 16, 4},
    {"float16", kFloat, 16, 1},
    {"float16x2", kFloat, 16, 2},
    {"float16x4", kFloat, 16, 4},
    {"uint32", kUint, 32, 1},
    {"uint32x2", kUint, 32, 2},
    {"uint32x3", kUint, 32, 3},
    {"uint32x4", kUint, 32, 4},
    {"sint32", kSint, 32, 1},
    {"sint32x2", kSint, 32, 2},
    {"sint32x3", kSint, 32, 3},
    {"sint32x4", kSint, 32, 4},
    {"float32", kFloat, 32, 1},
    {"float32x2", kFloat, 32, 2},
    {"float32x3", kFloat, 32, 3},
    {"float32x4", kFloat, 32, 4},
    {"unorm10-10-10-2", kUnorm, 10, 4},
    {"snorm10-10-10-2", kSnorm, 10, 4},
    {"unorm8x4-bgra", kUnorm, 8, 4, /*is_bgra=*/true},
};

// Splits a word into a vector of integers, from its lowest bits up. Each field moves to the top of
// its lane and then back down, which extends the sign if there is one.
Value SplitIntoFields(ir::Builder& builder, const VertexFormat& format, Value word) {
  ir::ValueList up, down;
  for (uint32_t start = 0; start < 32; start += format.bits) {
    const uint32_t width = std::min(format.bits, 32 - start);
    up.push_back(builder.U32(32 - start - width));
    down.push_back(builder.U32(32 - width));
  }
  const auto count = static_cast<uint32_t>(up.size());
  const ir::TypeId words = builder.types().Vector(ir::kU32, count);
  Value fields = builder.Emit(Op::kShl, {builder.Splat(word, count), builder.Construct(words, up)});
  if (format.encoding == kSint || format.encoding == kSnorm) {
    fields = builder.Bitcast(builder.types().Vector(ir::kI32, count), fields);
  }
  return builder.Emit(Op::kShr, {fields, builder.Construct(words, down)});
}

Value NormalizeTenBits(ir::Builder& builder, const VertexFormat& format, Value word) {
  const bool is_signed = format.encoding == kSnorm;
  const ir::TypeId floats = builder.types().Vector(ir::kF32, 4);
  const Value color = builder.module().Float(ir::kF32, is_signed ? 511 : 1023);
  const Value alpha = builder.module().Float(ir::kF32, is_signed ? 1 : 3);
  const Value fields = builder.Convert(floats, SplitIntoFields(builder, format, word));
  const Value scaled =
      builder.Emit(Op::kDiv, {fields, builder.Construct(floats, {color, color, color, alpha})});
  // The most negative field would otherwise be below -1.
  return is_signed ? builder.Emit(Op::kMax, {scaled, builder.FloatLike(scaled, -1)}) : scaled;
}

// Returns a vector of every lane that fits in the word. The format has fewer than 32 bits a lane.
Value Unpack(ir::Builder& builder, const VertexFormat& format, Value word) {
  const bool has_bytes = format.bits == 8;
  if (format.scalar() != ir::kF32) return SplitIntoFields(builder, format, word);
  if (format.bits == 10) return NormalizeTenBits(builder, format, word);
  if (format.encoding == kFloat) return builder.Emit(Op::kUnpack2x16Float, {word});
  if (format.encoding == kUnorm) {
    return builder.Emit(has_bytes ? Op::kUnpack4x8Unorm : Op::kUnpack2x16Unorm, {word});
  }
  return builder.Emit(has_bytes ? Op::kUnpack4x8Snorm : Op::kUnpack2x16Snorm, {word});
}

}  // namespace

ir::TypeId VertexFormat::scalar() const {
  if (encoding == kUint) return ir::kU32;
  return encoding == kSint ? ir::kI32 : ir::kF32;
}

const VertexFormat* FindVertexFormat(std::string_view name) {
  const VertexFormat* found = std::ranges::find(kFormats, name, &VertexFormat::name);
  return found == std::end(kFormats) ? nullptr : found;
}

ir::ValueList DecodeAttribute(ir::Builder& builder, const VertexFormat& format,
                              std::span<const Value> words, uint32_t first_byte) {
  ir::ValueList lanes;
  for (const Value word : words) {
    if (format.bits == 32) {
      lanes.push_back(builder.Bitcast(format.scalar(), word));
      continue;
    }
    // Only an attribute of less than a word can start inside one.
    const Value unpacked = Unpack(builder, format, word);
    for (uint32_t lane = first_byte * 8 / format.bits;
         lane < builder.TypeInfo(unpacked).count && lanes.size() < format.lanes; ++lane) {
      lanes.push_back(builder.Extract(unpacked, lane));
    }
  }
  if (format.is_bgra) std::swap(lanes[0], lanes[2]);
  return lanes;
}

}  // namespace refract::passes
