#include "passes/shader/plane_reader.h"

#include <array>
#include <utility>
#include <vector>

#include "ir/ops/formula.h"

namespace refract::passes {
namespace {

using ir::Formula;
using ir::kF32;
using ir::kU32;
using enum ir::Op;

// The members of the two structs below.
enum Parameter : uint8_t {
  kPlaneCount,
  kConvertsColor,
  kVisibleSize,
  kTransform,
  kYuvToRgb,
  kGamut,
  kToLinear,
  kFromLinear
};
enum Coefficient : uint8_t { kG, kA, kB, kC, kD, kE, kF };

TypeId DeclareCurve(ir::Module& module) {
  std::vector<ir::Member> members;
  for (const std::string_view name : {"g", "a", "b", "c", "d", "e", "f"}) {
    members.push_back({module.names.Intern(name), kF32, static_cast<uint32_t>(4 * members.size())});
  }
  // Aligned and padded as std140 would have it.
  const TypeId type = module.types.DeclareStruct(module.names.InternOwn("TransferCurve"));
  module.types.DefineStruct(type, std::move(members), /*size=*/32, /*alignment=*/16);
  return type;
}

// We multiply as vector * matrix, so the host stores each matrix in row-major order.
TypeId DeclareParameters(ir::Module& module) {
  ir::Types& types = module.types;
  const auto name = [&](std::string_view text) { return module.names.InternOwn(text); };
  const TypeId curve = DeclareCurve(module);
  return types.NaturalStruct(name("ExternalTextureParameters"),
                             {{name("planes"), kU32},
                              {name("converts_color"), kU32},
                              {name("size"), types.Vector(kU32, 2)},
                              {name("transform"), types.Matrix(kF32, 2, 3)},
                              {name("yuv_to_rgb"), types.Matrix(kF32, 3, 4)},
                              {name("gamut"), types.Matrix(kF32, 3, 3)},
                              {name("to_linear"), curve},
                              {name("from_linear"), curve}});
}

Value Member(Builder& builder, Value pointer, uint32_t index) {
  return builder.Load(builder.AccessElement(pointer, index));
}

Value Floats(Builder& builder, uint32_t lanes, Values parts) {
  return builder.Construct(builder.types().Vector(kF32, lanes), parts);
}

Value ToFloats(Builder& builder, Value pair) {
  return builder.Convert(builder.types().Vector(kF32, 2), pair);
}

Value One(Builder& builder) { return builder.module().Float(kF32, 1); }

// Samples the first level or, without a sampler, loads from it.
Value ReadPlane(Builder& builder, Value plane, Value sampler, Value coordinates) {
  ir::ValueList operands(ir::kTextureOperandCount);
  operands[ir::kTexture] = plane;
  operands[ir::kSampler] = sampler;
  operands[ir::kCoordinates] = coordinates;
  operands[ir::kLevel] = builder.module().Zero(sampler ? kF32 : kU32);
  return sampler ? builder.Emit(kTextureSample, operands)
                 : builder.Emit(kTextureLoad, operands, ir::Flags::kChecked);
}

// Maps a point of the visible picture to a point of the planes. Both range from 0 to 1.
Value Transform(Builder& builder, Value matrix, Value point) {
  return builder.Emit(kVectorTimesMatrix, {Floats(builder, 3, {point, One(builder)}), matrix});
}

}  // namespace

PlaneReader::PlaneReader(ir::Module& module)
    : module_(module),
      second_plane_type_(module.types.TextureOf(kF32, {})),
      parameters_type_(module.types.Pointer(ir::Space::kUniform, DeclareParameters(module),
                                            ir::Access::kRead)) {}

// Calls a helper function, creating it the first time. `body` gets a builder and the helper's
// parameters, and returns its result.
template <typename Body>
Value PlaneReader::Call(Builder& caller, ir::FunctionId& callee, std::string_view name,
                        TypeId result, std::initializer_list<Argument> arguments, Body body) {
  if (!callee) {
    callee = module_.AddFunction(name, result);
    ir::ValueList parameters;
    for (const Argument& argument : arguments) {
      parameters.push_back(module_[callee].AddParameter(caller.TypeOf(argument.value),
                                                        module_.names.Intern(argument.name)));
    }
    Builder builder(module_, module_[callee]);
    builder.SetSpan(caller.span());
    builder.Emit(kReturn, {body(builder, parameters)});
  }
  ir::ValueList values;
  for (const Argument& argument : arguments) values.push_back(argument.value);
  return caller.Call(callee, values);
}

Value PlaneReader::Size(Builder& builder, const Planes& planes) {
  return Member(builder, planes.parameters, kVisibleSize);
}

Value PlaneReader::Load(Builder& caller, const Planes& planes, Value texel) {
  const TypeId pair = module_.types.Vector(kU32, 2);
  const auto body = [&](Builder& builder, Values in) {
    const Planes own = {in[0], in[1], in[2]};
    const Formula f(builder);
    const Value size = builder.Named("size", Size(builder, own));
    const Value inside =
        ToFloats(builder, f(kMin, {in[3], f(kSub, {size, builder.Like(size, 1)})}));
    const Value center =
        f(kDiv, {f(kAdd, {inside, builder.FloatLike(inside, 0.5)}), ToFloats(builder, size)});
    const Value point = Transform(builder, Member(builder, own.parameters, kTransform), center);
    const Value first_size =
        builder.Named("first_size", builder.QueryTexture(kTextureSize, own.first));
    const Value scaled = f(kMul, {point, ToFloats(builder, first_size)});
    const Value first = builder.Named("first_texel", builder.Emit(kConvertClamped, pair, {scaled}));
    return Combine(builder, own, [&](Value plane) {
      if (plane == own.first) return ReadPlane(builder, plane, {}, first);
      // Scale in integers, which is also correct when the first plane's size is odd.
      const Value second =
          f(kDiv, {f(kMul, {first, builder.QueryTexture(kTextureSize, plane)}), first_size});
      return ReadPlane(builder, plane, {}, second);
    });
  };
  return Call(caller, load_, "load_external", module_.types.Vector(kF32, 4),
              {{"first_plane", planes.first},
               {"second_plane", planes.second},
               {"parameters", planes.parameters},
               {"texel", caller.Convert(pair, texel)}},
              body);
}

Value PlaneReader::Sample(Builder& caller, const Planes& planes, Value sampler, Value point) {
  const auto body = [&](Builder& builder, Values in) {
    const Planes own = {in[0], in[1], in[2]};
    const Formula f(builder);
    const Value matrix = builder.Named("transform", Member(builder, own.parameters, kTransform));
    const Value start = builder.Named("start", Transform(builder, matrix, builder.Like(in[4], 0)));
    const Value end = builder.Named("end", Transform(builder, matrix, builder.Like(in[4], 1)));
    const Value wanted = builder.Named("wanted", Transform(builder, matrix, in[4]));
    return Combine(builder, own, [&](Value plane) {
      // Filtering must not reach the texels that were cropped away.
      const Value margin = builder.Named(
          "margin", f(kDiv, {builder.FloatLike(wanted, 0.5),
                             ToFloats(builder, builder.QueryTexture(kTextureSize, plane))}));
      const Value low = f(kAdd, {f(kMin, {start, end}), margin});
      const Value high = f(kSub, {f(kMax, {start, end}), margin});
      return ReadPlane(builder, plane, in[3], f(kMin, {f(kMax, {wanted, low}), high}));
    });
  };
  return Call(caller, sample_, "sample_external", module_.types.Vector(kF32, 4),
              {{"first_plane", planes.first},
               {"second_plane", planes.second},
               {"parameters", planes.parameters},
               {"filtering", sampler},
               {"point", point}},
              body);
}

// Combines the values that `read` returns for each plane into one color.
template <typename Read>
Value PlaneReader::Combine(Builder& builder, const Planes& planes, Read read) {
  const Value first = builder.Named("first", read(planes.first));
  const auto from_yuv = [&] {
    const Value chroma = builder.Swizzle(read(planes.second), std::array{0U, 1U});
    const Value yuv = Floats(builder, 4, {builder.Extract(first, 0), chroma, One(builder)});
    const Value matrix = Member(builder, planes.parameters, kYuvToRgb);
    return Floats(builder, 4, {builder.Emit(kVectorTimesMatrix, {yuv, matrix}), One(builder)});
  };
  const Value is_rgba =
      builder.Emit(kEq, {Member(builder, planes.parameters, kPlaneCount), builder.U32(1)});
  const Value color =
      builder.IfElse(is_rgba, builder.TypeOf(first), [&] { return first; }, from_yuv);
  return ConvertColor(builder, planes.parameters, builder.Named("color", color));
}

Value PlaneReader::ConvertColor(Builder& caller, Value parameters, Value color) {
  const auto body = [&](Builder& builder, Values in) {
    const Value keeps = builder.Emit(kEq, {Member(builder, in[0], kConvertsColor), builder.U32(0)});
    builder.IfThen(keeps, [&] { builder.Emit(kReturn, {in[1]}); });
    Value rgb = builder.Swizzle(in[1], std::array{0U, 1U, 2U});
    rgb = builder.Named("linear", Transfer(builder, Member(builder, in[0], kToLinear), rgb));
    rgb = builder.Emit(kVectorTimesMatrix, {rgb, Member(builder, in[0], kGamut)});
    rgb = Transfer(builder, Member(builder, in[0], kFromLinear), rgb);
    return Floats(builder, 4, {rgb, builder.Extract(in[1], 3)});
  };
  return Call(caller, convert_color_, "convert_external_color", caller.TypeOf(color),
              {{"parameters", parameters}, {"color", color}}, body);
}

// ICC's parametric curve, mirrored for negative values: x < d ? c x + f : (a x + b)^g + e.
Value PlaneReader::Transfer(Builder& caller, Value curve, Value color) {
  const auto body = [](Builder& builder, Values in) {
    const Formula f(builder);
    const auto k = [&](Coefficient index) {
      return f.Spread(builder.Extract(in[0], index), in[1]);
    };
    const Value x = builder.Named("x", f(kAbs, {in[1]}));
    const Value line = builder.Named("line", f(kAdd, {f(kMul, {k(kC), x}), k(kF)}));
    const Value base = f(kAdd, {f(kMul, {k(kA), x}), k(kB)});
    const Value power = builder.Named("power", f(kAdd, {f(kPow, {base, k(kG)}), k(kE)}));
    const Value y = builder.Named("y", f(kSelect, {f(kLt, {x, k(kD)}), line, power}));
    return f(kSelect, {f(kLt, {in[1], builder.Like(x, 0)}), f(kNeg, {y}), y});
  };
  return Call(caller, transfer_, "apply_transfer_curve", caller.TypeOf(color),
              {{"curve", curve}, {"color", color}}, body);
}

}  // namespace refract::passes
