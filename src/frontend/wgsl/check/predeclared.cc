#include "frontend/wgsl/check/predeclared.h"

#include <array>

#include "base/word_index.h"
#include "frontend/wgsl/check/builtins.h"

namespace refract::wgsl {
namespace {

using Kind = Predeclared::Kind;
using enum ir::Dimension;
using ir::kF16, ir::kF32, ir::kI32, ir::kU32;

struct Row {
  std::string_view name;
  Predeclared meaning;
};

constexpr Predeclared Scalar(ir::TypeId scalar) {
  return {.kind = Kind::kScalar, .scalar = scalar};
}
constexpr Predeclared Vector(uint8_t lanes, ir::TypeId scalar = {}) {
  return {.kind = Kind::kVector, .number = lanes, .scalar = scalar};
}
constexpr Predeclared Matrix(uint8_t columns, uint8_t rows, ir::TypeId scalar = {}) {
  return {.kind = Kind::kMatrix, .number = columns, .rows = rows, .scalar = scalar};
}

enum class Layers : uint8_t { kOne, kArray, kSamples };
constexpr Predeclared Texture(ir::TextureClass kind, ir::Dimension dimension,
                              Layers layers = Layers::kOne) {
  return {.kind = Kind::kTexture,
          .texture = {.kind = kind,
                      .dimension = dimension,
                      .arrayed = layers == Layers::kArray,
                      .multisampled = layers == Layers::kSamples}};
}
constexpr ir::TextureClass kSampled = ir::TextureClass::kSampled;
constexpr ir::TextureClass kDepth = ir::TextureClass::kDepth;
constexpr ir::TextureClass kStorage = ir::TextureClass::kStorage;

constexpr Predeclared Enumerant(Kind kind, auto value) {
  return {.kind = kind, .number = static_cast<uint8_t>(value)};
}

// clang-format off
constexpr auto kRows = std::to_array<Row>({
    {"f32", Scalar(kF32)}, {"u32", Scalar(kU32)}, {"i32", Scalar(kI32)}, {"f16", Scalar(kF16)},
    {"bool", Scalar(ir::kBool)}, {"i64", Scalar(ir::kI64)}, {"u64", Scalar(ir::kU64)},
    {"i8", Scalar(ir::kI8)}, {"u8", Scalar(ir::kU8)},
    {"vec2", Vector(2)},        {"vec3", Vector(3)},        {"vec4", Vector(4)},
    {"vec2f", Vector(2, kF32)}, {"vec3f", Vector(3, kF32)}, {"vec4f", Vector(4, kF32)},
    {"vec2u", Vector(2, kU32)}, {"vec3u", Vector(3, kU32)}, {"vec4u", Vector(4, kU32)},
    {"vec2i", Vector(2, kI32)}, {"vec3i", Vector(3, kI32)}, {"vec4i", Vector(4, kI32)},
    {"vec2h", Vector(2, kF16)}, {"vec3h", Vector(3, kF16)}, {"vec4h", Vector(4, kF16)},
    {"mat2x2", Matrix(2, 2)}, {"mat2x2f", Matrix(2, 2, kF32)}, {"mat2x2h", Matrix(2, 2, kF16)},
    {"mat2x3", Matrix(2, 3)}, {"mat2x3f", Matrix(2, 3, kF32)}, {"mat2x3h", Matrix(2, 3, kF16)},
    {"mat2x4", Matrix(2, 4)}, {"mat2x4f", Matrix(2, 4, kF32)}, {"mat2x4h", Matrix(2, 4, kF16)},
    {"mat3x2", Matrix(3, 2)}, {"mat3x2f", Matrix(3, 2, kF32)}, {"mat3x2h", Matrix(3, 2, kF16)},
    {"mat3x3", Matrix(3, 3)}, {"mat3x3f", Matrix(3, 3, kF32)}, {"mat3x3h", Matrix(3, 3, kF16)},
    {"mat3x4", Matrix(3, 4)}, {"mat3x4f", Matrix(3, 4, kF32)}, {"mat3x4h", Matrix(3, 4, kF16)},
    {"mat4x2", Matrix(4, 2)}, {"mat4x2f", Matrix(4, 2, kF32)}, {"mat4x2h", Matrix(4, 2, kF16)},
    {"mat4x3", Matrix(4, 3)}, {"mat4x3f", Matrix(4, 3, kF32)}, {"mat4x3h", Matrix(4, 3, kF16)},
    {"mat4x4", Matrix(4, 4)}, {"mat4x4f", Matrix(4, 4, kF32)}, {"mat4x4h", Matrix(4, 4, kF16)},
    {"array", {Kind::kArray}},
    {"atomic", {Kind::kAtomic}},
    {"binding_array", {Kind::kBindingArray}},
    {"buffer", {Kind::kBuffer}},
    {"ptr", {Kind::kPointer}},
    {"sampler", {Kind::kSampler, 0}},
    {"sampler_comparison", {Kind::kSampler, 1}},
    {"subgroup_matrix_left", Enumerant(Kind::kSubgroupMatrix, ir::MatrixUse::kLeft)},
    {"subgroup_matrix_right", Enumerant(Kind::kSubgroupMatrix, ir::MatrixUse::kRight)},
    {"subgroup_matrix_result", Enumerant(Kind::kSubgroupMatrix, ir::MatrixUse::kResult)},
    {"texel_buffer", Texture(kStorage, ir::Dimension::kBuffer)},
    {"texture_1d", Texture(kSampled, k1D)},
    {"texture_2d", Texture(kSampled, k2D)},
    {"texture_2d_array", Texture(kSampled, k2D, Layers::kArray)},
    {"texture_3d", Texture(kSampled, k3D)},
    {"texture_cube", Texture(kSampled, kCube)},
    {"texture_cube_array", Texture(kSampled, kCube, Layers::kArray)},
    {"texture_multisampled_2d", Texture(kSampled, k2D, Layers::kSamples)},
    {"texture_depth_2d", Texture(kDepth, k2D)},
    {"texture_depth_2d_array", Texture(kDepth, k2D, Layers::kArray)},
    {"texture_depth_cube", Texture(kDepth, kCube)},
    {"texture_depth_cube_array", Texture(kDepth, kCube, Layers::kArray)},
    {"texture_depth_multisampled_2d", Texture(kDepth, k2D, Layers::kSamples)},
    {"texture_storage_1d", Texture(kStorage, k1D)},
    {"texture_storage_2d", Texture(kStorage, k2D)},
    {"texture_storage_2d_array", Texture(kStorage, k2D, Layers::kArray)},
    {"texture_storage_3d", Texture(kStorage, k3D)},
    {"texture_external", Texture(ir::TextureClass::kExternal, k2D)},
    {"function", Enumerant(Kind::kSpace, ir::Space::kFunction)},
    {"private", Enumerant(Kind::kSpace, ir::Space::kPrivate)},
    {"workgroup", Enumerant(Kind::kSpace, ir::Space::kWorkgroup)},
    {"uniform", Enumerant(Kind::kSpace, ir::Space::kUniform)},
    {"storage", Enumerant(Kind::kSpace, ir::Space::kStorage)},
    {"immediate", Enumerant(Kind::kSpace, ir::Space::kImmediate)},
    {"read", Enumerant(Kind::kAccess, ir::Access::kRead)},
    {"write", Enumerant(Kind::kAccess, ir::Access::kWrite)},
    {"read_write", Enumerant(Kind::kAccess, ir::Access::kReadWrite)},
    {"row_major", {Kind::kMajorness, 0}},
    {"col_major", {Kind::kMajorness, 1}},
});
// clang-format on
constexpr auto kNames = ColumnOf(kRows, &Row::name);
constexpr WordIndex kIndex(kNames);

}  // namespace

Predeclared FindPredeclared(std::string_view name) {
  if (const auto row = kIndex.Find(name)) return kRows[*row].meaning;
  if (const Builtin builtin = FindBuiltin(name); builtin.check) {
    return {.kind = Kind::kFunction, .builtin = builtin};
  }
  const std::span<const ir::TexelFormat> formats = ir::TexelFormats();
  for (size_t format = ir::kUnknownFormat + 1; format < formats.size(); ++format) {
    if (formats[format].name == name) return Enumerant(Kind::kFormat, format);
  }
  return {};
}

std::vector<std::string_view> PredeclaredNames() {
  std::vector<std::string_view> names = BuiltinNames();
  for (const Row& row : kRows) names.push_back(row.name);
  for (const ir::TexelFormat& format : ir::TexelFormats().subspan(ir::kUnknownFormat + 1)) {
    names.push_back(format.name);
  }
  return names;
}

std::string_view AccessName(ir::Access access) {
  for (const auto& [name, meaning] : kRows) {
    if (meaning.kind == Kind::kAccess && ir::Access{meaning.number} == access) return name;
  }
  InternalError("an access mode has no name");
}

std::string_view TextureName(ir::Texture texture) {
  texture.access = ir::Access::kRead;
  texture.format = ir::kUnknownFormat;
  for (const auto& [name, meaning] : kRows) {
    if (meaning.kind == Kind::kTexture && meaning.texture == texture) return name;
  }
  InternalError("a texture has no name");
}

}  // namespace refract::wgsl
