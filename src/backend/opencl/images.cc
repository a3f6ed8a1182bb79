// Prints the texture ops into which the front end lowers OpenCL's image functions. None of them has
// a sampler or a mip level.

#include <array>
#include <string_view>

#include "backend/opencl/dialect.h"

namespace refract::opencl {
namespace {

std::string_view TexelSuffix(const ir::Type& component) {
  if (component.of_floats()) return component.bits == 16 ? "h" : "f";
  return component.of_signed() ? "i" : "ui";
}

}  // namespace

void Dialect::PrintImageOperation(InstId inst, text::Precedence context) {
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
      const Parentheses parentheses(*this, context, text::Precedence::kUnary);
      Put('(', TypeOf(inst), ")(");
      for (uint32_t axis = 0; axis < TypeInfo(inst).lanes(); ++axis) {
        Put(axis == 0 ? "" : ", ", ImageQuery(kAxes[axis], TypeOf(image)), '(', image, ')');
      }
      return Put(')');
    }
    case Op::kTextureFormat: {
      const Parentheses parentheses(*this, context, text::Precedence::kUnary);
      Put("(uint2)(", ImageQuery("channel_order", TypeOf(image)), '(', image, "), ");
      return Put(ImageQuery("channel_data_type", TypeOf(image)), '(', image, "))");
    }
    case Op::kTextureLayers:
      return PrintCast(ir::kU32, context,
                       [&](text::Precedence) { Put("get_image_array_size(", image, ')'); });
    default:
      return PrintCommonForm(inst, context);
  }
}

// OpenCL puts the layer after the coordinates in one vector, and pads three lanes to four.
void Dialect::PrintImageCoordinates(InstId inst) {
  const ir::Value axes = operand(inst, ir::kCoordinates);
  const ir::Value layer = operand(inst, ir::kLayer);
  const uint32_t count = TypeInfo(axes).lanes() + (layer ? 1 : 0);
  if (!layer && count < 3) return Put(axes);
  Put(count == 2 ? "(int2)(" : "(int4)(", axes);
  if (layer) Put(", ", layer);
  Put(count == 2 ? ")" : ", 0)");
}

}  // namespace refract::opencl
