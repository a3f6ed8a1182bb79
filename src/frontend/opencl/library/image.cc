// read_image*, write_image* and get_image_*. We sample in software, because each target's hardware
// samplers follow different rules from OpenCL's. A sampler is just its CLK_ bits, from which
// source/sampling.cl works out the texels to load.

#include <array>

#include "base/concat.h"
#include "frontend/opencl/library/library.h"

namespace refract::opencl_library {
namespace {

constexpr uint32_t kAddressMask = 0xe;
constexpr uint32_t kAddressBorder = 0x4;  // CLK_ADDRESS_CLAMP
constexpr uint32_t kLinearFilter = 0x20;  // CLK_FILTER_LINEAR

enum class Border : bool { kNever, kPossible };

// A place in an image, as scalar i32s.
struct Texel {
  std::array<Value, 3> axes;
  Value layer;
};

class Image {
 public:
  Image(Builder& builder, Value handle)
      : builder_(builder), handle_(handle), texture_(builder.TypeInfo(handle).texture) {}

  uint32_t axis_count() const { return texture_.coordinate_count(); }
  bool arrayed() const { return texture_.arrayed; }

  Value Size(uint32_t axis) {
    return builder_.Convert(ir::kI32, Lane(builder_, Query(Op::kTextureSize), axis));
  }
  Value Format(uint32_t part) { return builder_.Extract(Query(Op::kTextureFormat), part); }
  Value ChannelOrder() { return Format(0); }
  Value ChannelType() { return Format(1); }
  Value LayerCount() { return Query(Op::kTextureLayers); }

  // A builtin's coordinates list the axes first, and then the layer.
  Texel Split(Value coordinates) {
    Texel texel;
    for (uint32_t axis = 0; axis < axis_count(); ++axis) {
      texel.axes[axis] = Lane(builder_, coordinates, axis);
    }
    if (arrayed()) texel.layer = Lane(builder_, coordinates, axis_count());
    return texel;
  }

  Value Load(const Texel& texel, ir::TypeId color) {
    ir::ValueList operands = Operands(texel);
    if (texture_.has_levels()) operands[ir::kLevel] = builder_.module().I32(0);
    return builder_.Convert(color, builder_.Emit(Op::kTextureLoad, TexelType(color), operands));
  }

  void Store(const Texel& texel, Value color) {
    ir::ValueList operands = Operands(texel);
    operands[ir::kTexel] = builder_.Convert(TexelType(builder_.TypeOf(color)), color);
    builder_.Emit(Op::kTextureStore, operands);
  }

 private:
  // Halves are loaded and stored as floats.
  ir::TypeId TexelType(ir::TypeId color) {
    return builder_.types()[color].of_floats() ? builder_.types().Vector(ir::kF32, 4) : color;
  }

  Value Query(Op op) { return builder_.QueryTexture(op, handle_); }
  ir::ValueList Operands(const Texel& texel) {
    ir::ValueList operands(ir::kTextureOperandCount);
    operands[ir::kTexture] = handle_;
    const ir::TypeId type = builder_.types().Vector(ir::kI32, axis_count());
    operands[ir::kCoordinates] =
        FromLanes(builder_, type, [&](uint32_t i) { return texel.axes[i]; });
    operands[ir::kLayer] = texel.layer;
    return operands;
  }

  Builder& builder_;
  Value handle_;
  ir::Texture texture_;
};

// One call of read_image*(image, sampler, coordinates).
class SampledRead {
 public:
  SampledRead(Library& library, Builder& builder, ir::TypeId result, Values arguments,
              Border border)
      : library_(library),
        builder_(builder),
        result_(result),
        border_(border),
        image_(builder, arguments[0]),
        sampler_(arguments[1]),
        coordinates_(image_.Split(arguments[2])),
        float_coordinates_(builder.TypeInfo(arguments[2]).of_floats()) {
    if (image_.arrayed()) {
      coordinates_.layer = library.CallArchived(builder, "NearestLayer", ir::kF32,
                                                {coordinates_.layer, image_.LayerCount()});
    }
  }

  Value Emit() {
    if (!float_coordinates_ || !builder_.types()[result_].of_floats()) return Nearest();
    const Value filter = builder_.Emit(Op::kAnd, {sampler_, builder_.U32(kLinearFilter)});
    return builder_.IfElse(
        builder_.Emit(Op::kEq, {filter, builder_.U32(0)}), result_, [&] { return Nearest(); },
        [&] { return Linear(); });
  }

 private:
  Value OnAxis(std::string_view function, uint32_t axis) {
    return library_.CallArchived(builder_, function, ir::kF32,
                                 {coordinates_.axes[axis], image_.Size(axis), sampler_});
  }

  Value BorderColor() {
    const ir::TypeId scalar = builder_.types().ScalarOf(result_);
    const Value zero = builder_.module().Zero(scalar);
    const Value alpha =
        library_.CallArchived(builder_, "BorderAlpha", ir::kF32, {image_.ChannelOrder()});
    return builder_.Construct(result_, {zero, zero, zero, builder_.Convert(scalar, alpha)});
  }

  Value LoadOrBorder(const Texel& texel) {
    if (border_ == Border::kNever) return image_.Load(texel, result_);
    Value signs = texel.axes[0];
    for (uint32_t axis = 1; axis < image_.axis_count(); ++axis) {
      signs = builder_.Emit(Op::kOr, {signs, texel.axes[axis]});
    }
    return builder_.IfElse(
        TopBit(builder_, signs), result_, [&] { return BorderColor(); },
        [&] { return image_.Load(texel, result_); });
  }

  Value Nearest() {
    Texel texel = coordinates_;
    for (uint32_t axis = 0; axis < image_.axis_count(); ++axis) {
      texel.axes[axis] = OnAxis(float_coordinates_ ? "NearestTexel" : "AddressTexel", axis);
    }
    return LoadOrBorder(texel);
  }

  Value Linear() {
    ir::ValueList neighbors;
    for (uint32_t axis = 0; axis < image_.axis_count(); ++axis) {
      neighbors.push_back(OnAxis("LinearTexels", axis));
    }
    return Blend(neighbors, 0, coordinates_);
  }

  // Interpolates along `axis` and every later axis. `texel` holds the coordinates on the earlier
  // axes.
  Value Blend(Values neighbors, uint32_t axis, Texel texel) {
    if (axis == neighbors.size()) return LoadOrBorder(texel);
    const auto side = [&](uint32_t which) {
      texel.axes[axis] = builder_.Convert(ir::kI32, builder_.Extract(neighbors[axis], which));
      return Blend(neighbors, axis + 1, texel);
    };
    const Value weight =
        builder_.Convert(builder_.types().ScalarOf(result_), builder_.Extract(neighbors[axis], 2));
    const uint32_t lanes = builder_.types()[result_].lanes();
    return builder_.Emit(Op::kMix, {side(0), side(1), builder_.Splat(weight, lanes)});
  }

  Library& library_;
  Builder& builder_;
  ir::TypeId result_;
  Border border_;
  Image image_;
  Value sampler_;
  Texel coordinates_;
  bool float_coordinates_;
};

// The border's color depends on the image's format, which the host may have to supply. So we leave
// the border code out when a constant sampler cannot read the border.
Value ReadWithSampler(Library& library, Builder& builder, const Call& call) {
  const std::optional<int64_t> sampler = builder.module().IntegerOf(call.arguments[1]);
  const Border border =
      sampler && (*sampler & kAddressMask) != kAddressBorder ? Border::kNever : Border::kPossible;
  const std::string name = Concat(call.name, border == Border::kNever ? "" : "_or_border");
  const auto read = [&](Builder& body, Values parameters) {
    return SampledRead(library, body, call.result, parameters, border).Emit();
  };
  return library.Outline(builder, {name, call.result, call.arguments}, read, Native::kNo);
}

Emitted Query(Builder& builder, Image& image, std::string_view what, ir::TypeId result) {
  if (what == "width") return image.Size(0);
  if (what == "height") return image.Size(1);
  if (what == "depth") return image.Size(2);
  if (what == "array_size") return builder.Convert(result, image.LayerCount());
  if (what == "channel_order") return builder.Convert(result, image.ChannelOrder());
  if (what == "channel_data_type") return builder.Convert(result, image.ChannelType());
  if (what != "dim") return std::nullopt;
  return FromLanes(builder, result, [&](uint32_t axis) {
    return axis < image.axis_count() ? image.Size(axis) : builder.module().I32(0);
  });
}

}  // namespace

Emitted EmitImageAccess(Library& library, Builder& builder, const Call& call) {
  const Values x = call.arguments;
  if (builder.TypeInfo(x[0]).kind != ir::TypeKind::kTexture) return std::nullopt;
  Image image(builder, x[0]);
  std::string_view name = call.name;
  if (Consume(name, "get_image_")) return Query(builder, image, name, call.result);
  // The forms with more arguments name a mipmap level.
  if (x.size() > 3) return std::nullopt;
  if (name.starts_with("write_image")) {
    image.Store(image.Split(x[1]), x[2]);
    return Value();
  }
  if (!name.starts_with("read_image")) return std::nullopt;
  if (x.size() == 2) return image.Load(image.Split(x[1]), call.result);
  return ReadWithSampler(library, builder, call);
}

}  // namespace refract::opencl_library
