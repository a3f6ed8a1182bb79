#include "backend/glsl/reserved_names.h"

#include <algorithm>

#include "base/ascii.h"

namespace refract::glsl {
namespace {

// `length` is here because a member of that name is taken for the method of arrays.
constexpr std::string_view kKeywords =
    "VULKAN active atomic_uint attribute buffer cast centroid class coherent common demote "
    "devicecoherent discard external filter fixed flat highp in inout input interface invariant "
    "layout length lowp mediump namespace noinline nonprivate nonuniformEXT noperspective out "
    "output packed partition patch perprimitiveNV pervertexEXT pervertexNV perviewNV precise "
    "precision public queuefamilycoherent readonly resource row_major sample sampler "
    "samplerShadow shadercallcoherent shared smooth subgroupcoherent subroutine superp taskNV "
    "template terminateInvocation this uniform using varying workgroupcoherent writeonly "
    "yuvCscStandardEXT ";

// ES forbids a function to have the name of a built-in one.
constexpr std::string_view kLibrary =
    "EmitStreamVertex EmitVertex EndPrimitive EndStreamPrimitive allInvocations "
    "allInvocationsEqual anyInvocation atomicAdd atomicAnd atomicCompSwap atomicExchange "
    "atomicLoad atomicMax atomicMin atomicOr atomicStore atomicXor barrier bitCount "
    "bitfieldExtract bitfieldInsert bitfieldReverse controlBarrier dFdx dFdxCoarse dFdxFine dFdy "
    "dFdyCoarse dFdyFine degrees determinant equal faceforward findLSB findMSB floatBitsToInt "
    "floatBitsToUint ftransform fwidth fwidthCoarse fwidthFine greaterThan greaterThanEqual "
    "groupMemoryBarrier imageLoad imageSamples imageSize imageStore imulExtended intBitsToFloat "
    "inverse inversesqrt lessThan lessThanEqual matrixCompMult mod noise1 noise2 noise3 noise4 "
    "not notEqual outerProduct packDouble2x32 packFloat2x16 packHalf2x16 packSnorm2x16 "
    "packSnorm4x8 packUnorm2x16 packUnorm4x8 radians reflect refract roundEven texelFetch "
    "texelFetchOffset texture textureSamples textureSize transpose uaddCarry uintBitsToFloat "
    "umulExtended unpackDouble2x32 unpackFloat2x16 unpackHalf2x16 unpackSnorm2x16 unpackSnorm4x8 "
    "unpackUnorm2x16 unpackUnorm4x8 usubBorrow ";

constexpr std::string_view kPrefixes =
    "GL_ _webgl_ atomicCounter gl_ imageAtomic interpolateAt memoryBarrier shadow1D shadow2D "
    "subpass textureGather textureGrad textureLod textureOffset textureProj textureQuery webgl_ ";

// What may come before the family of a type, as in "ivec", "f16mat" and "usampler".
constexpr std::string_view kComponents = "b d f h i u f16 f32 f64 i8 i16 i32 i64 u8 u16 u32 u64 ";
constexpr std::string_view kShapes = "1D 2D 3D Buffer Cube External Video ";

// Such as "dvec3", "mat4x2", "isampler2DArray" or "textureCube".
bool IsTypeName(std::string_view name) {
  for (const std::string_view family : {"vec", "mat", "sampler", "image", "texture"}) {
    const size_t start = name.find(family);
    if (start == std::string_view::npos) continue;
    if (start != 0 && !text::WordSet<kComponents>::Has(name.substr(0, start))) continue;
    const std::string_view rest = name.substr(start + family.size());
    if (rest.empty()) continue;
    const auto is_of_size = [](char c) { return IsDigit(c) || c == 'x'; };
    const bool is_numeric = family == "vec" || family == "mat";
    if (is_numeric ? std::ranges::all_of(rest, is_of_size)
                   : text::WordSet<kShapes>::HasPrefixOf(rest))
      return true;
  }
  return false;
}

}  // namespace

bool IsIdentifier(std::string_view text) {
  return !text.empty() && !IsDigit(text[0]) && text.find("__") == std::string_view::npos &&
         std::ranges::all_of(text, [](char c) { return IsWordCharacter(c); });
}

text::Reservation ReservationOf(std::string_view name) {
  return std::max({text::CommonReservation(name),
                   text::ReservationAmong<kPrefixes, kKeywords, kLibrary>(name),
                   IsTypeName(name) ? text::Reservation::kKeyword : text::Reservation::kFree});
}

}  // namespace refract::glsl
