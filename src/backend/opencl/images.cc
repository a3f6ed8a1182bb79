// The texture ops that OpenCL's image functions are made of. They use no sampler and no level.

#include <array>

#include "backend/opencl/expressions.h"

namespace refract::opencl {
namespace {

using ir::InstId;
using ir::Op;

std::string_view TexelSuffix(const ir::Type& component) {
  if (component.of_floats()) return component.bits == 16 ? "h" : "f";
  return component.of_signed() ? "i" : "ui";
}

}  // namespace

void Expressions::PrintImageOperation(InstId inst, c_family::Precedence context) {
  const ir::Value image = operand(inst, ir::kTexture);
  switch (function().op(inst)) {
    case Op::kTextureLoad:
      Put("read_image", TexelSuffix(TypeInfo(inst)), '(', image, ", ");
      PrintImageCoordinates(inst);
      return Put(')');
    case Op::kTextureStore:
      Put("write_image", TexelSuffix(TypeInfo(operand(inst, ir::kTexel))), '(', image, ", ");
      PrintImageCoordinates(inst);
      return Put(", ", operand(inst, ir::kTexel), ')');
    case Op::kTextureSize: {
      constexpr auto kAxes = std::to_array<std::string_view>({"width", "height", "depth"});
      const Parentheses parentheses(*this, context, c_family::Precedence::kUnary);
      Put('(', TypeOf(inst), ")(");
      for (uint32_t axis = 0; axis < TypeInfo(inst).lanes(); ++axis) {
        Put(axis == 0 ? "" : ", ", "get_image_", kAxes[axis], '(', image, ')');
      }
      return Put(')');
    }
    case Op::kTextureFormat: {
      const Parentheses parentheses(*this, context, c_family::Precedence::kUnary);
      return Put("(uint2)(get_image_channel_order(", image, "), get_image_channel_data_type(",
                 image, "))");
    }
    case Op::kTextureLayers:
      return PrintCast(ir::kU32, context,
                       [&](c_family::Precedence) { Put("get_image_array_size(", image, ')'); });
    default:
      return ExpressionPrinter::PrintOperation(inst, context);
  }
}

// The layer follows the axes, and three numbers are padded to four.
void Expressions::PrintImageCoordinates(InstId inst) {
  const ir::Value axes = operand(inst, ir::kCoordinates);
  const ir::Value layer = operand(inst, ir::kLayer);
  const uint32_t count = TypeInfo(axes).lanes() + (layer ? 1 : 0);
  if (!layer && count < 3) return Put(axes);
  Put(count == 2 ? "(int2)(" : "(int4)(", axes);
  if (layer) Put(", ", layer);
  Put(count == 2 ? ")" : ", 0)");
}

}  // namespace refract::opencl
