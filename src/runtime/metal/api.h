// The part of Foundation and Metal that the driver uses, under Apple's names without the prefixes
// NS and MTL. tools/check_metal_api compares this file and messages.def with Apple's headers.
#pragma once

#include <cstdint>
#include <string>

#include "runtime/metal/objc.h"

namespace refract::runtime::mtl {

using objc::Class;
using objc::Object;
using objc::Ref;

using Integer = int64_t;
using UInteger = uint64_t;

struct Origin {
  UInteger x, y, z;
};
struct Size {
  UInteger width, height, depth;
};
struct Viewport {
  double origin_x, origin_y, width, height, znear, zfar;
};
struct ScissorRect {
  UInteger x, y, width, height;
};
struct ResourceID {
  uint64_t impl;
};
struct OperatingSystemVersion {
  Integer major_version, minor_version, patch_version;
};

// The major version is in the bits from 16 up, and the minor version is below them.
enum class LanguageVersion : UInteger {};
enum class DataType : UInteger { kFloat = 3, kHalf = 16, kInt = 29, kUInt = 33, kBool = 53 };
enum class StringEncoding : UInteger { kUTF8 = 4 };
enum class GPUFamily : Integer { kApple7 = 1007, kApple9 = 1009, kMac2 = 2002 };
enum class ReadWriteTextureTier : UInteger { kNone = 0, k1 = 1, k2 = 2 };
enum class ArgumentBuffersTier : UInteger { k1 = 0, k2 = 1 };
enum class RenderStages : UInteger { kVertex = 1, kFragment = 2 };
enum class StorageMode : UInteger { kShared = 0, kManaged = 1, kPrivate = 2 };
enum class ResourceOptions : UInteger { kStorageModeShared = 0 };
enum class ResourceUsage : UInteger { kRead = 1, kWrite = 2 };
enum class TextureUsage : UInteger { kShaderRead = 1, kShaderWrite = 2, kRenderTarget = 4 };
enum class TextureType : UInteger {
  k1D = 0,
  k1DArray = 1,
  k2D = 2,
  k2DArray = 3,
  k2DMultisample = 4,
  kCube = 5,
  kCubeArray = 6,
  k3D = 7,
  kTextureBuffer = 9
};
enum class PixelFormat : UInteger {
  kInvalid = 0,
  kR8Unorm = 10,
  kR8Snorm = 12,
  kR8Uint = 13,
  kR8Sint = 14,
  kR16Unorm = 20,
  kR16Snorm = 22,
  kR16Uint = 23,
  kR16Sint = 24,
  kR16Float = 25,
  kRG8Unorm = 30,
  kRG8Snorm = 32,
  kRG8Uint = 33,
  kRG8Sint = 34,
  kR32Uint = 53,
  kR32Sint = 54,
  kR32Float = 55,
  kRG16Unorm = 60,
  kRG16Snorm = 62,
  kRG16Uint = 63,
  kRG16Sint = 64,
  kRG16Float = 65,
  kRGBA8Unorm = 70,
  kRGBA8UnormSrgb = 71,
  kRGBA8Snorm = 72,
  kRGBA8Uint = 73,
  kRGBA8Sint = 74,
  kBGRA8Unorm = 80,
  kBGRA8UnormSrgb = 81,
  kRGB10A2Unorm = 90,
  kRGB10A2Uint = 91,
  kRG11B10Float = 92,
  kRGB9E5Float = 93,
  kRG32Uint = 103,
  kRG32Sint = 104,
  kRG32Float = 105,
  kRGBA16Unorm = 110,
  kRGBA16Snorm = 112,
  kRGBA16Uint = 113,
  kRGBA16Sint = 114,
  kRGBA16Float = 115,
  kRGBA32Uint = 123,
  kRGBA32Sint = 124,
  kRGBA32Float = 125,
  kDepth16Unorm = 250,
  kDepth32Float = 252,
  kStencil8 = 253,
  kDepth32FloatStencil8 = 260
};
enum class BlitOption : UInteger {
  kNone = 0,
  kDepthFromDepthStencil = 1,
  kStencilFromDepthStencil = 2
};
enum class SamplerMinMagFilter : UInteger { kNearest = 0, kLinear = 1 };
enum class SamplerMipFilter : UInteger { kNotMipmapped = 0, kNearest = 1, kLinear = 2 };
enum class SamplerAddressMode : UInteger {
  kClampToEdge = 0,
  kRepeat = 2,
  kMirrorRepeat = 3,
  kClampToZero = 4
};
enum class CompareFunction : UInteger {
  kNever = 0,
  kLess = 1,
  kEqual = 2,
  kLessEqual = 3,
  kGreater = 4,
  kNotEqual = 5,
  kGreaterEqual = 6,
  kAlways = 7
};
enum class VertexFormat : UInteger {
  kInvalid = 0,
  kUChar2 = 1,
  kUChar3 = 2,
  kUChar4 = 3,
  kChar2 = 4,
  kChar3 = 5,
  kChar4 = 6,
  kUChar2Normalized = 7,
  kUChar3Normalized = 8,
  kUChar4Normalized = 9,
  kChar2Normalized = 10,
  kChar3Normalized = 11,
  kChar4Normalized = 12,
  kUShort2 = 13,
  kUShort3 = 14,
  kUShort4 = 15,
  kShort2 = 16,
  kShort3 = 17,
  kShort4 = 18,
  kUShort2Normalized = 19,
  kUShort3Normalized = 20,
  kUShort4Normalized = 21,
  kShort2Normalized = 22,
  kShort3Normalized = 23,
  kShort4Normalized = 24,
  kHalf2 = 25,
  kHalf3 = 26,
  kHalf4 = 27,
  kFloat = 28,
  kFloat2 = 29,
  kFloat3 = 30,
  kFloat4 = 31,
  kInt = 32,
  kInt2 = 33,
  kInt3 = 34,
  kInt4 = 35,
  kUInt = 36,
  kUInt2 = 37,
  kUInt3 = 38,
  kUInt4 = 39,
  kInt1010102Normalized = 40,
  kUInt1010102Normalized = 41,
  kUChar4NormalizedBgra = 42,
  kUChar = 45,
  kChar = 46,
  kUCharNormalized = 47,
  kCharNormalized = 48,
  kUShort = 49,
  kShort = 50,
  kUShortNormalized = 51,
  kShortNormalized = 52,
  kHalf = 53
};
enum class VertexStepFunction : UInteger { kConstant = 0, kPerVertex = 1, kPerInstance = 2 };
enum class IndexType : UInteger { kUInt16 = 0, kUInt32 = 1 };
enum class BlendFactor : UInteger {
  kZero = 0,
  kOne = 1,
  kSourceColor = 2,
  kOneMinusSourceColor = 3,
  kSourceAlpha = 4,
  kOneMinusSourceAlpha = 5,
  kDestinationColor = 6,
  kOneMinusDestinationColor = 7,
  kDestinationAlpha = 8,
  kOneMinusDestinationAlpha = 9,
  kSourceAlphaSaturated = 10,
  kBlendColor = 11,
  kOneMinusBlendColor = 12,
  kSource1Color = 15,
  kOneMinusSource1Color = 16,
  kSource1Alpha = 17,
  kOneMinusSource1Alpha = 18
};
enum class BlendOperation : UInteger {
  kAdd = 0,
  kSubtract = 1,
  kReverseSubtract = 2,
  kMin = 3,
  kMax = 4
};
enum class ColorWriteMask : UInteger { kAlpha = 1, kBlue = 2, kGreen = 4, kRed = 8, kAll = 15 };
enum class StencilOperation : UInteger {
  kKeep = 0,
  kZero = 1,
  kReplace = 2,
  kIncrementClamp = 3,
  kDecrementClamp = 4,
  kInvert = 5,
  kIncrementWrap = 6,
  kDecrementWrap = 7
};
enum class CullMode : UInteger { kNone = 0, kFront = 1, kBack = 2 };
enum class LoadAction : UInteger { kDontCare = 0, kLoad = 1 };
enum class StoreAction : UInteger { kDontCare = 0, kStore = 1 };
enum class PrimitiveType : UInteger {
  kPoint = 0,
  kLine = 1,
  kLineStrip = 2,
  kTriangle = 3,
  kTriangleStrip = 4
};
enum class Winding : UInteger { kClockwise = 0, kCounterClockwise = 1 };
enum class CommandBufferStatus : UInteger {
  kNotEnqueued = 0,
  kCommitted = 2,
  kCompleted = 4,
  kError = 5
};
enum class CommandBufferError : UInteger {
  kInternal = 1,
  kTimeout = 2,
  kPageFault = 3,
  kAccessRevoked = 4,
  kNotPermitted = 7,
  kOutOfMemory = 8,
  kInvalidResource = 9,
  kDeviceRemoved = 11,
  kStackOverflow = 12
};

constexpr ResourceUsage operator|(ResourceUsage a, ResourceUsage b) {
  return ResourceUsage{static_cast<UInteger>(a) | static_cast<UInteger>(b)};
}
constexpr TextureUsage operator|(TextureUsage a, TextureUsage b) {
  return TextureUsage{static_cast<UInteger>(a) | static_cast<UInteger>(b)};
}

// The size of each table of arguments, and the most that setBytes takes.
inline constexpr UInteger kBufferSlots = 31;
inline constexpr UInteger kTextureSlots = 128;
inline constexpr UInteger kSamplerSlots = 16;
inline constexpr UInteger kColorAttachmentSlots = 8;
inline constexpr UInteger kMaxInlineBytes = 4096;

struct Array : Object {};
struct Error : Object {};
struct ProcessInfo : Object {};
struct String : Object {};

struct Device : Object {};
struct Library : Object {};
struct Function : Object {};
struct ComputePipelineState : Object {};
struct RenderPipelineState : Object {};
struct DepthStencilState : Object {};
struct SamplerState : Object {};
struct Resource : Object {};
struct Buffer : Resource {};
struct Texture : Resource {};

struct CommandQueue : Object {};
struct CommandBuffer : Object {};
struct CommandEncoder : Object {};
struct BlitCommandEncoder : CommandEncoder {};
struct ComputeCommandEncoder : CommandEncoder {};
struct RenderCommandEncoder : CommandEncoder {};

// New() makes these.
struct CompileOptions : Object {
  static constexpr const char* kClassName = "MTLCompileOptions";
};
struct DepthStencilDescriptor : Object {
  static constexpr const char* kClassName = "MTLDepthStencilDescriptor";
};
struct FunctionConstantValues : Object {
  static constexpr const char* kClassName = "MTLFunctionConstantValues";
};
struct RenderPassDescriptor : Object {
  static constexpr const char* kClassName = "MTLRenderPassDescriptor";
};
struct RenderPipelineDescriptor : Object {
  static constexpr const char* kClassName = "MTLRenderPipelineDescriptor";
};
struct SamplerDescriptor : Object {
  static constexpr const char* kClassName = "MTLSamplerDescriptor";
};
struct StencilDescriptor : Object {
  static constexpr const char* kClassName = "MTLStencilDescriptor";
};
struct TextureDescriptor : Object {
  static constexpr const char* kClassName = "MTLTextureDescriptor";
};
struct VertexDescriptor : Object {
  static constexpr const char* kClassName = "MTLVertexDescriptor";
};

// These are parts of other descriptors.
struct RenderPassAttachmentDescriptor : Object {};
struct RenderPassColorAttachmentDescriptorArray : Object {};
struct RenderPipelineColorAttachmentDescriptor : Object {};
struct RenderPipelineColorAttachmentDescriptorArray : Object {};
struct VertexAttributeDescriptor : Object {};
struct VertexAttributeDescriptorArray : Object {};
struct VertexBufferLayoutDescriptor : Object {};
struct VertexBufferLayoutDescriptorArray : Object {};

#define REFRACT_MESSAGE(Receiver, name, selector, ...) \
  inline constexpr objc::Message<Receiver, __VA_ARGS__> name{selector};
#include "runtime/metal/messages.def"
#undef REFRACT_MESSAGE

template <typename T>
Ref<T> New() {
  return Ref<T>::Adopt(static_cast<T*>(Send(objc::FindClass(T::kClassName), kNew).Disown()));
}

// Throws DriverError if the text is not UTF-8.
String* ToString(const std::string& text);
// A null string is empty.
std::string ToText(String* string);
// What Metal says of a failure. `error` may be null.
std::string Explain(Error* error);

}  // namespace refract::runtime::mtl
