// The binary layout of the few parts of WebGPU's C interface that this driver uses, so that
// building needs no header. That layout still changes between releases, so the driver checks the
// version.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace refract::runtime::webgpu {

inline constexpr uint32_t kWgpuMajorVersion = 27;

using Bool = uint32_t;
using Enum = uint32_t;
using Flags = uint64_t;
using Handle = void*;  // Any object.

struct Text {
  Text() = default;
  explicit Text(std::string_view text) : data(text.data()), length(text.size()) {}
  std::string_view view() const {
    if (data == nullptr) return {};
    return length == SIZE_MAX ? std::string_view(data) : std::string_view(data, length);
  }

  const char* data = nullptr;
  size_t length = SIZE_MAX;
};

template <typename T>
struct List {
  size_t count = 0;
  const T* items = nullptr;
};
template <typename Container>
List<typename Container::value_type> ListOf(const Container& items) {
  return {items.size(), items.data()};
}

// Starts a struct that extends another.
struct Chain {
  const void* next = nullptr;
  Enum type = 0;
};
inline constexpr Enum kWgslSource = 2, kNativeLimits = 0x30002, kPipelineLayoutExtras = 0x30003;

// Starts each struct that describes an object.
struct Descriptor {
  const void* extension = nullptr;
  Text label;
};

template <typename Function>
struct Callback {
  const void* extension = nullptr;
  Enum mode = 3;  // It may be called at any time.
  Function* function = nullptr;
  void* data = nullptr;
  void* more_data = nullptr;
};
inline constexpr Enum kSuccess = 1;

// Devices.

inline constexpr Enum kDepth32FloatStencil8 = 2, kShaderF16 = 10, kRg11B10Renderable = 11,
                      kBgra8Storage = 12, kFloat32Filterable = 13, kFloat32Blendable = 14,
                      kClipDistances = 15, kDualSourceBlending = 16;
// These features are wgpu's own.
inline constexpr Enum kPushConstants = 0x30001, kAdapterFormats = 0x30002, kNorm16Formats = 0x3000B,
                      kPrimitiveIndex = 0x3001F, kSubgroups = 0x30021;

struct AdapterOptions {
  const void* extension = nullptr;
  Flags backends = 0b1101;  // Vulkan, Metal and Direct3D 12.
};

struct AdapterInfo {
  void* extension = nullptr;
  Text vendor, architecture, device, description;
  Enum backend = 0;
  Enum type = 0;  // A discrete GPU, an integrated one, a CPU or another, counting from 1.
  uint32_t vendor_id = 0, device_id = 0;
};
inline constexpr Enum kCpuAdapter = 3;

struct DeviceLimits {
  void* extension;
  uint32_t texture_1d, texture_2d, texture_3d, texture_layers;
  uint32_t groups, groups_and_vertex_buffers, bindings, dynamic_uniforms, dynamic_storage;
  uint32_t sampled_textures, samplers, storage_buffers, storage_textures, uniform_buffers;
  uint64_t uniform_size, storage_size;
  uint32_t uniform_alignment, storage_alignment, vertex_buffers;
  uint64_t buffer_size;
  uint32_t vertex_attributes, vertex_stride, varyings, colors, color_bytes;
  uint32_t workgroup_memory, workgroup_invocations, workgroup_x, workgroup_y, workgroup_z;
  uint32_t workgroup_count;
};

struct NativeLimits {
  Chain chain = {.type = kNativeLimits};
  uint32_t push_constants = 0, other_bindings = 0;
};

using OnError = void(const Handle* device, Enum kind, Text message, void* data, void* more_data);
using OnDevice = void(Enum status, Handle device, Text message, void* data, void* more_data);
using OnMapped = void(Enum status, Text message, void* data, void* more_data);
inline constexpr Enum kOutOfMemoryError = 3;

struct DeviceDescriptor {
  Descriptor head;
  List<Enum> features;
  const DeviceLimits* limits = nullptr;
  Descriptor queue;
  Callback<OnError> on_loss;
  const void* error_extension = nullptr;
  OnError* on_error = nullptr;
  void* error_data = nullptr;
  void* more_error_data = nullptr;
};

// Buffers, textures and samplers.

inline constexpr Flags kBufferMapRead = 1, kBufferCopies = 4 | 8, kBufferCopyTo = 8,
                       kBufferBindings = 0x10 | 0x20 | 0x40 | 0x80;
struct BufferDescriptor {
  Descriptor head;
  Flags usage = 0;
  uint64_t size = 0;
  Bool starts_mapped = 0;
};

struct Vector3 {
  uint32_t x = 0, y = 0, z = 0;
};

inline constexpr Flags kTextureCopies = 1 | 2, kSampledTexture = 4, kStorageTexture = 8,
                       kAttachment = 0x10;
struct TextureDescriptor {
  Descriptor head;
  Flags usage = 0;
  Enum axes = 0;
  Vector3 size;
  Enum format = 0;
  uint32_t levels = 1, samples = 1;
  List<Enum> view_formats;
};

enum class Aspect : Enum { kAll = 1, kStencil, kDepth };
enum class ViewDimension : Enum { kNone, k1D, k2D, k2DArray, kCube, kCubeArray, k3D };
struct ViewDescriptor {
  Descriptor head;
  Enum format = 0;
  ViewDimension dimension{};
  uint32_t first_level = 0, levels = 1, first_layer = 0, layers = 1;
  Aspect aspect = Aspect::kAll;
  Flags usage = 0;
};

struct TexelLayout {
  uint64_t offset = 0;
  uint32_t row_bytes = 0, rows = 0;
};
struct TexelsInBuffer {
  TexelLayout layout;
  Handle buffer = nullptr;
};
struct TexelsInTexture {
  Handle texture = nullptr;
  uint32_t level = 0;
  Vector3 origin;
  Aspect aspect = Aspect::kAll;
};

struct SamplerDescriptor {
  Descriptor head;
  Enum address_u = 0, address_v = 0, address_w = 0;
  Enum magnify = 0, minify = 0, between_levels = 0;
  float least_level = 0, greatest_level = 32;
  Enum compare = 0;
  uint16_t anisotropy = 1;
};

// Bindings. In a layout's entry, the three parts that it does not use stay zero.

inline constexpr Flags kVertexStage = 1, kFragmentStage = 2, kComputeStage = 4;
enum class BufferType : Enum { kUniform = 2, kStorage, kReadOnlyStorage };
enum class SamplerType : Enum { kFiltering = 2, kNonFiltering, kComparison };
enum class SampleType : Enum { kFloat = 2, kUnfilterableFloat, kDepth, kSint, kUint };
enum class StorageAccess : Enum { kWrite = 2, kRead, kReadWrite };

struct LayoutEntry {
  const void* extension;
  uint32_t binding;
  Flags stages;
  struct {
    const void* extension;
    BufferType type;
    Bool has_dynamic_offset;
    uint64_t least_size;
  } buffer;
  struct {
    const void* extension;
    SamplerType type;
  } sampler;
  struct {
    const void* extension;
    SampleType type;
    ViewDimension dimension;
    Bool multisampled;
  } texture;
  struct {
    const void* extension;
    StorageAccess access;
    Enum format;
    ViewDimension dimension;
  } storage;
};
struct GroupLayoutDescriptor {
  Descriptor head;
  List<LayoutEntry> entries;
};

struct GroupEntry {
  const void* extension = nullptr;
  uint32_t binding = 0;
  Handle buffer = nullptr;
  uint64_t offset = 0, size = 0;
  Handle sampler = nullptr, view = nullptr;
};
struct GroupDescriptor {
  Descriptor head;
  Handle layout = nullptr;
  List<GroupEntry> entries;
};

struct PushConstantRange {
  Flags stages = 0;
  uint32_t begin = 0, end = 0;
};
struct PipelineLayoutExtras {
  Chain chain = {.type = kPipelineLayoutExtras};
  List<PushConstantRange> ranges;
};
struct PipelineLayoutDescriptor {
  Descriptor head;
  List<Handle> groups;
};

// Pipelines.

struct WgslSource {
  Chain chain = {.type = kWgslSource};
  Text code;
};
struct ConstantEntry {
  const void* extension = nullptr;
  Text key;
  double value = 0;
};
struct ShaderStage {
  const void* extension = nullptr;
  Handle module = nullptr;
  Text entry_point;
  List<ConstantEntry> constants;
};
struct ComputePipelineDescriptor {
  Descriptor head;
  Handle layout = nullptr;
  ShaderStage stage;
};

struct Attribute {
  Enum format = 0;
  uint64_t offset = 0;
  uint32_t location = 0;
};
inline constexpr Enum kPerVertex = 2, kPerInstance = 3;
struct VertexBufferLayout {
  Enum step = 0;
  uint64_t stride = 0;
  List<Attribute> attributes;
};

inline constexpr Enum kUint16Indices = 1, kUint32Indices = 2;
struct PrimitiveState {
  const void* extension = nullptr;
  Enum topology = 0, strip_indices = 0, front = 0, cull = 0;
  Bool unclipped_depth = 0;
};

struct StencilFace {
  Enum compare = 0, fail = 0, depth_fail = 0, pass = 0;
};
struct DepthStencilState {
  const void* extension = nullptr;
  Enum format = 0;
  Bool writes_depth = 0;
  Enum compare = 0;
  StencilFace front, back;
  uint32_t read_mask = 0, write_mask = 0;
  int32_t bias = 0;
  float slope_bias = 0, bias_clamp = 0;
};

struct MultisampleState {
  const void* extension = nullptr;
  uint32_t samples = 1, mask = UINT32_MAX;
  Bool alpha_to_coverage = 0;
};

struct BlendComponent {
  Enum operation = 0, source = 0, destination = 0;
};
struct BlendState {
  BlendComponent color, alpha;
};
struct ColorTarget {
  const void* extension = nullptr;
  Enum format = 0;
  const BlendState* blend = nullptr;
  Flags write_mask = 0;
};
struct FragmentState {
  ShaderStage stage;
  List<ColorTarget> targets;
};

struct RenderPipelineDescriptor {
  Descriptor head;
  Handle layout = nullptr;
  ShaderStage vertex;
  List<VertexBufferLayout> buffers;
  PrimitiveState primitive;
  const DepthStencilState* depth_stencil = nullptr;
  MultisampleState multisample;
  const FragmentState* fragment = nullptr;
};

// Render passes.

inline constexpr Enum kLoad = 1, kStore = 1;
struct Color {
  double red = 0, green = 0, blue = 0, alpha = 0;
};
struct ColorAttachment {
  const void* extension = nullptr;
  Handle view = nullptr;
  uint32_t slice = UINT32_MAX;
  Handle resolve_target = nullptr;
  Enum load = kLoad, store = kStore;
  Color clear;
};
struct DepthStencilAttachment {
  Handle view = nullptr;
  Enum load_depth = 0, store_depth = 0;
  float clear_depth = 0;
  Bool depth_is_read_only = 0;
  Enum load_stencil = 0, store_stencil = 0;
  uint32_t clear_stencil = 0;
  Bool stencil_is_read_only = 0;
};
struct RenderPassDescriptor {
  Descriptor head;
  List<ColorAttachment> colors;
  const DepthStencilAttachment* depth_stencil = nullptr;
  Handle occlusion_queries = nullptr;
  const void* timestamps = nullptr;
};

}  // namespace refract::runtime::webgpu
