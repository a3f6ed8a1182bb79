// The texture ops that OpenCL's image functions are made of. They use no sampler and no level.

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "backend/opencl/expressions.h"
#include "passes/workarounds/opencl_rows.h"

namespace refract::opencl {
namespace {

using ir::InstId;
using ir::Op;

std::string_view TexelSuffix(const ir::Type& component) {
  if (component.of_floats()) return component.bits == 16 ? "h" : "f";
  return component.of_signed() ? "i" : "ui";
}

}  // namespace

void Expressions::PrintImageOperation(InstId inst, text::Precedence context) {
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
        if (axis != 0) Put(", ");
        PrintImageQuery(kAxes[axis], image);
      }
      return Put(')');
    }
    case Op::kTextureFormat: {
      const Parentheses parentheses(*this, context, text::Precedence::kUnary);
      Put("(uint2)(");
      PrintImageQuery("channel_order", image);
      Put(", ");
      PrintImageQuery("channel_data_type", image);
      return Put(')');
    }
    case Op::kTextureLayers:
      return PrintCast(ir::kU32, context,
                       [&](text::Precedence) { Put("get_image_array_size(", image, ')'); });
    default:
      return ExpressionPrinter::PrintOperation(inst, context);
  }
}

// PoCL declares the queries of image buffers, and does not define them. All its images have one
// layout, so the function for plain 1D images serves, and a declaration can name its symbol.
void Expressions::PrintImageQuery(std::string_view what, ir::Value image) {
  const std::string builtin = Concat("get_image_", what);
  const ir::Texture texture = TypeInfo(image).texture;
  if (texture.dimension != ir::Dimension::kBuffer ||
      !IsOn(workarounds::kImageBufferQueries, options_)) {
    return Put(builtin, '(', image, ')');
  }
  constexpr auto kAccesses = std::to_array<std::string_view>({"rw", "ro", "wo"});
  const std::string_view access = kAccesses[static_cast<size_t>(texture.access)];
  const std::string name = Concat("rf_image_", what, '_', access);
  if (shared().types.IsNew(name)) {
    const std::string function = Concat("_cl_", builtin);
    Append(shared().helpers, "#ifdef POCL_DEVICE_ADDRESS_BITS\nint ", name, '(',
           shared().types.NameOf(TypeOf(image)), " image)\n    __asm__(\"_Z", function.size(),
           function, "14ocl_image1d_", access, "\");\n#else\n#define ", name, ' ', builtin,
           "\n#endif\n\n");
  }
  Put(name, '(', image, ')');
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
