// A texture builtin has many overloads, but the texture's type selects one of them, apart from an
// optional last parameter. So we compute the signature from the type instead of searching a table.
#include "frontend/wgsl/check/texture_builtins.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/word_index.h"
#include "frontend/wgsl/check/evaluation.h"
#include "frontend/wgsl/check/overloads.h"
#include "frontend/wgsl/suggestion.h"

namespace refract::wgsl {
namespace {

using ir::Dimension;
using ir::TextureClass;

// Properties of a texture. Each builtin's row lists, as `unfit`, those that it cannot work with.
enum Trait : uint16_t {
  k1D = 1 << 0,
  k3D = 1 << 1,
  kCube = 1 << 2,
  kArrayed = 1 << 3,
  kNotArrayed = 1 << 4,
  kMultisampled = 1 << 5,
  kSingleSampled = 1 << 6,
  kIntegerTexels = 1 << 7,
  kSampled = 1 << 8,
  kDepth = 1 << 9,
  kStorage = 1 << 10,
  kExternal = 1 << 11,
  kUnreadable = 1 << 12,
  kUnwritable = 1 << 13,
};
constexpr uint16_t kHasNoLevels = kMultisampled | kStorage | kExternal;
constexpr uint16_t kUnfilterable = kHasNoLevels | kIntegerTexels;
constexpr uint16_t kIncomparable = kHasNoLevels | kSampled;

uint16_t TraitsOf(const ir::Type& type) {
  constexpr std::array<uint16_t, 5> kByDimension = {k1D, 0, k3D, kCube, k1D};
  constexpr std::array<uint16_t, 4> kByClass = {kSampled, kDepth, kStorage, kExternal};
  constexpr std::array<uint16_t, 3> kByAccess = {0, kUnwritable, kUnreadable};
  const ir::Texture texture = type.texture;
  return kByDimension[static_cast<size_t>(texture.dimension)] |
         kByClass[static_cast<size_t>(texture.kind)] |
         kByAccess[static_cast<size_t>(texture.access)] |
         (texture.arrayed ? kArrayed : kNotArrayed) |
         (texture.multisampled ? kMultisampled : kSingleSampled) |
         (type.element == ir::kF32 ? 0 : kIntegerTexels);
}

// How a sampling builtin picks its mip level.
enum class Level : uint8_t { kNone, kImplicit, kBias, kExplicit, kGradients, kZero, kBaseClamped };

struct Row {
  std::string_view name;
  Op op;
  uint16_t unfit;
  Level level = Level::kNone;
  bool compares = false;
};

constexpr auto kRows = std::to_array<Row>({
    {"textureDimensions", Op::kTextureSize, 0},
    {"textureGather", Op::kTextureGather, kHasNoLevels | k1D | k3D},
    {"textureGatherCompare", Op::kTextureGather, kIncomparable, Level::kNone, true},
    {"textureLoad", Op::kTextureLoad, kCube | kUnreadable},
    {"textureNumLayers", Op::kTextureLayers, kNotArrayed},
    {"textureNumLevels", Op::kTextureLevels, kHasNoLevels},
    {"textureNumSamples", Op::kTextureSamples, kSingleSampled},
    {"textureSample", Op::kTextureSample, kUnfilterable, Level::kImplicit},
    {"textureSampleBaseClampToEdge", Op::kTextureSample,
     (kUnfilterable & ~kExternal) | kDepth | k1D | k3D | kCube | kArrayed, Level::kBaseClamped},
    {"textureSampleBias", Op::kTextureSample, kUnfilterable | kDepth | k1D, Level::kBias},
    {"textureSampleCompare", Op::kTextureSample, kIncomparable, Level::kImplicit, true},
    {"textureSampleCompareLevel", Op::kTextureSample, kIncomparable, Level::kZero, true},
    {"textureSampleGrad", Op::kTextureSample, kUnfilterable | kDepth | k1D, Level::kGradients},
    {"textureSampleLevel", Op::kTextureSample, kUnfilterable, Level::kExplicit},
    {"textureStore", Op::kTextureStore, kUnwritable},
});
constexpr auto kNames = ColumnOf(kRows, &Row::name);

// In the order of ir::TextureOperand.
constexpr auto kParameterNames = std::to_array<std::string_view>(
    {"t", "s", "coords", "array_index", "level", "sample_index", "bias", "ddx", "ddy", "depth_ref",
     "offset", "component", "value", "min_level"});
static_assert(kParameterNames.size() == ir::kTextureOperandCount);

struct Parameter {
  ir::TextureOperand slot;
  TypeId type;
};

struct Signature {
  SmallVector<Parameter> parameters;
  bool last_is_optional = false;
  TypeId result;
};

// Whether the parameter, which the signature lists as i32, also accepts u32.
bool TakesEitherSign(const Context& context, Parameter parameter) {
  return context.types[parameter.type].of_signed() && parameter.slot != ir::kTexelOffset &&
         parameter.slot != ir::kTexel;
}

Signature SamplingSignature(ir::Types& types, const Row& row, TypeId texture_type) {
  const ir::Type type = types[texture_type];
  const ir::Texture texture = type.texture;
  const bool is_depth = texture.kind == TextureClass::kDepth;
  const bool gathers = row.op == Op::kTextureGather;
  const TypeId coordinates = types.Vector(ir::kF32, texture.coordinate_count());

  Signature signature = {.result = types.Vector(type.element, is_depth && !gathers ? 1 : 4)};
  SmallVector<Parameter>& parameters = signature.parameters;
  if (gathers && !is_depth) parameters.push_back({ir::kComponent, ir::kI32});
  parameters.push_back({ir::kTexture, texture_type});
  parameters.push_back({ir::kSampler, types.Sampler(row.compares)});
  parameters.push_back({ir::kCoordinates, coordinates});
  if (texture.arrayed) parameters.push_back({ir::kLayer, ir::kI32});
  if (row.compares) parameters.push_back({ir::kDepthReference, ir::kF32});
  if (row.level == Level::kBias) parameters.push_back({ir::kBias, ir::kF32});
  if (row.level == Level::kExplicit)
    parameters.push_back({ir::kLevel, is_depth ? ir::kI32 : ir::kF32});
  if (row.level == Level::kGradients) {
    parameters.push_back({ir::kGradientX, coordinates});
    parameters.push_back({ir::kGradientY, coordinates});
  }
  if ((TraitsOf(type) & (k1D | kCube)) == 0 && row.level != Level::kBaseClamped) {
    parameters.push_back({ir::kTexelOffset, types.WithScalar(coordinates, ir::kI32)});
    signature.last_is_optional = true;
  }
  return signature;
}

Signature SignatureFor(ir::Types& types, const Row& row, TypeId texture_type) {
  if (row.op == Op::kTextureSample || row.op == Op::kTextureGather) {
    return SamplingSignature(types, row, texture_type);
  }
  const ir::Type type = types[texture_type];
  const ir::Texture texture = type.texture;
  const bool has_levels = (TraitsOf(type) & kHasNoLevels) == 0;
  Signature signature = {.parameters = {{ir::kTexture, texture_type}}, .result = ir::kU32};
  SmallVector<Parameter>& parameters = signature.parameters;
  if (row.op == Op::kTextureSize) {
    if (has_levels) parameters.push_back({ir::kLevel, ir::kI32});
    signature.last_is_optional = has_levels;
    signature.result = types.Vector(
        ir::kU32, texture.dimension == Dimension::kCube ? 2 : texture.coordinate_count());
  } else if (row.op == Op::kTextureLoad || row.op == Op::kTextureStore) {
    parameters.push_back({ir::kCoordinates, types.Vector(ir::kI32, texture.coordinate_count())});
    if (texture.arrayed) parameters.push_back({ir::kLayer, ir::kI32});
    if (has_levels) parameters.push_back({ir::kLevel, ir::kI32});
    if (texture.multisampled) parameters.push_back({ir::kSampleNumber, ir::kI32});
    signature.result = types.Vector(type.element, texture.kind == TextureClass::kDepth ? 1 : 4);
    if (row.op == Op::kTextureStore) {
      parameters.push_back({ir::kTexel, std::exchange(signature.result, ir::kVoid)});
    }
  }
  return signature;
}

std::string Describe(Context& context, const Call& call, const Signature& signature) {
  std::string text = Concat(call.name, '(');
  for (const Parameter& parameter : signature.parameters) {
    const bool is_optional =
        signature.last_is_optional && &parameter == &signature.parameters.back();
    Append(text, is_optional ? "[" : "", text.back() == '(' && !is_optional ? "" : ", ",
           kParameterNames[parameter.slot], ": ", context.rules.Spell(parameter.type));
    if (TakesEitherSign(context, parameter)) {
      Append(text, " or ", context.rules.Spell(context.types.UnsignedLike(parameter.type)));
    }
    if (is_optional) text += ']';
  }
  return text + ')';
}

using Slots = std::array<Operand, ir::kTextureOperandCount>;

Slots MatchArguments(Context& context, const Call& call, const Signature& signature) {
  const size_t most = signature.parameters.size();
  bool fits = call.arguments.size() == most ||
              (signature.last_is_optional && call.arguments.size() + 1 == most);
  Slots slots;
  for (size_t i = 0; fits && i < call.arguments.size(); ++i) {
    const Operand& argument = call.arguments[i];
    Parameter parameter = signature.parameters[i];
    if (context.types[argument.type].of_unsigned() && TakesEitherSign(context, parameter)) {
      parameter.type = context.types.UnsignedLike(parameter.type);
    }
    fits = context.rules.Converts(argument.type, parameter.type);
    if (fits) slots[parameter.slot] = Cast(context, argument, parameter.type);
  }
  if (!fits) FailOverload(context, call, {Describe(context, call, signature)});
  return slots;
}

void RequireConstantWithin(Context& context, const Operand& operand, std::string_view role,
                           int64_t low, int64_t high) {
  RequireConstant(context, operand, role);
  for (uint32_t lane = 0; lane < context.types[operand.type].lanes(); ++lane) {
    const int64_t value = *context.module.IntegerOf(context.module.Element(operand.value, lane));
    if (value < low || value > high) {
      context.Fail(operand.span, role, " must be from ", low, " to ", high, ", not ", value);
    }
  }
}

ir::Flags FlagsFor(const Context& context, const Row& row, const Slots& slots) {
  if (row.level == Level::kBaseClamped) return ir::Flags::kClampToEdge;
  const bool may_be_out_of_range = row.op == Op::kTextureSize
                                       ? static_cast<bool>(slots[ir::kLevel].value)
                                       : row.op == Op::kTextureLoad || row.op == Op::kTextureStore;
  return may_be_out_of_range ? context.BoundsFlags() : ir::Flags::kNone;
}

// Checks the operands that must be constant, and converts or adds operands as the IR requires.
void CompleteOperands(Context& context, const Row& row, Slots& slots, Span span) {
  if (slots[ir::kTexelOffset].value) {
    RequireConstantWithin(context, slots[ir::kTexelOffset], "a texel offset", -8, 7);
  }
  if (Operand& component = slots[ir::kComponent]; component.value) {
    RequireConstantWithin(context, component, "the component to gather", 0, 3);
    component = Cast(context, component, ir::kU32);
  }
  if (row.level == Level::kExplicit) slots[ir::kLevel] = Cast(context, slots[ir::kLevel], ir::kF32);
  if (row.level == Level::kZero || row.level == Level::kBaseClamped) {
    slots[ir::kLevel] = Constant(context, context.module.Zero(ir::kF32), span);
  }
  if (row.op == Op::kTextureLoad &&
      context.types[slots[ir::kTexture].type].texture.kind == TextureClass::kExternal) {
    slots[ir::kLevel] = Constant(context, context.module.U32(0), span);
  }
}

Operand CheckTextureBuiltin(Context& context, const Call& call) {
  const Row& row = kRows[call.variant];
  const auto texture =
      std::find_if(call.arguments.begin(), call.arguments.end(), [&](const Operand& argument) {
        return context.types[argument.type].kind == ir::TypeKind::kTexture;
      });
  if (texture == call.arguments.end())
    context.Fail(kTypeMismatch, call.span, "'", call.name, "' needs a texture");
  if ((TraitsOf(context.types[texture->type]) & row.unfit) != 0) {
    context.Fail(kTypeMismatch, texture->span, "'", call.name, "' does not work on ",
                 context.Quote(texture->type));
  }
  const Signature signature = SignatureFor(context.types, row, texture->type);
  Slots slots = MatchArguments(context, call, signature);
  CompleteOperands(context, row, slots, call.span);
  if (row.level == Level::kImplicit || row.level == Level::kBias) {
    context.LimitTo(Stage::kFragment, call.span, call.name);
  }
  std::array<Value, ir::kTextureOperandCount> values;
  std::ranges::transform(slots, values.begin(), &Operand::value);
  const ir::Flags flags = FlagsFor(context, row, slots);
  return {signature.result, context.Emit(row.op, signature.result, values, call.span, flags),
          call.span};
}

}  // namespace

Builtin FindTextureBuiltin(std::string_view name) {
  for (size_t i = 0; i < kRows.size(); ++i) {
    if (kRows[i].name == name) return {CheckTextureBuiltin, kRows[i].op, static_cast<uint8_t>(i)};
  }
  return {};
}

std::span<const std::string_view> TextureBuiltinNames() { return kNames; }

}  // namespace refract::wgsl
