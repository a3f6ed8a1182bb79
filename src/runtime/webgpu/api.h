// wgpu-native's functions, found at run time.
#pragma once

#include <memory>
#include <type_traits>

#include "platform/dynamic_library.h"
#include "runtime/webgpu/abi.h"

namespace refract::runtime::webgpu {

using Release = void(Handle);
using SetGroup = void(Handle pass, uint32_t index, Handle group, size_t, const uint32_t*);
using Owned = std::unique_ptr<void, Release*>;

// NOLINTBEGIN(bugprone-macro-parentheses): it declares a member.
#define REFRACT_WEBGPU_FUNCTION(name, Signature) \
  std::add_pointer_t<Signature> name = library.Find<Signature>("wgpu" #name)
// NOLINTEND(bugprone-macro-parentheses)

// NOLINTBEGIN(readability-identifier-naming): these are the library's names.
struct Api {
  const platform::DynamicLibrary& library;
  REFRACT_WEBGPU_FUNCTION(CreateInstance, Handle(const void*));
  REFRACT_WEBGPU_FUNCTION(InstanceEnumerateAdapters,
                          size_t(Handle, const AdapterOptions*, Handle*));
  REFRACT_WEBGPU_FUNCTION(AdapterGetInfo, Enum(Handle, AdapterInfo*));
  REFRACT_WEBGPU_FUNCTION(AdapterInfoFreeMembers, void(AdapterInfo));
  REFRACT_WEBGPU_FUNCTION(AdapterGetLimits, Enum(Handle, DeviceLimits*));
  REFRACT_WEBGPU_FUNCTION(AdapterHasFeature, Bool(Handle, Enum));
  REFRACT_WEBGPU_FUNCTION(AdapterRequestDevice,
                          uint64_t(Handle, const DeviceDescriptor*, Callback<OnDevice>));
  REFRACT_WEBGPU_FUNCTION(DeviceGetQueue, Handle(Handle));
  REFRACT_WEBGPU_FUNCTION(DevicePoll, Bool(Handle, Bool, const void*));
  REFRACT_WEBGPU_FUNCTION(DeviceCreateBindGroup, Handle(Handle, const GroupDescriptor*));
  REFRACT_WEBGPU_FUNCTION(DeviceCreateBindGroupLayout,
                          Handle(Handle, const GroupLayoutDescriptor*));
  REFRACT_WEBGPU_FUNCTION(DeviceCreateBuffer, Handle(Handle, const BufferDescriptor*));
  REFRACT_WEBGPU_FUNCTION(DeviceCreateCommandEncoder, Handle(Handle, const Descriptor*));
  REFRACT_WEBGPU_FUNCTION(DeviceCreateComputePipeline,
                          Handle(Handle, const ComputePipelineDescriptor*));
  REFRACT_WEBGPU_FUNCTION(DeviceCreatePipelineLayout,
                          Handle(Handle, const PipelineLayoutDescriptor*));
  REFRACT_WEBGPU_FUNCTION(DeviceCreateRenderPipeline,
                          Handle(Handle, const RenderPipelineDescriptor*));
  REFRACT_WEBGPU_FUNCTION(DeviceCreateSampler, Handle(Handle, const SamplerDescriptor*));
  REFRACT_WEBGPU_FUNCTION(DeviceCreateShaderModule, Handle(Handle, const Descriptor*));
  REFRACT_WEBGPU_FUNCTION(DeviceCreateTexture, Handle(Handle, const TextureDescriptor*));
  REFRACT_WEBGPU_FUNCTION(TextureCreateView, Handle(Handle, const ViewDescriptor*));
  REFRACT_WEBGPU_FUNCTION(BufferMapAsync,
                          uint64_t(Handle, Flags, size_t, size_t, Callback<OnMapped>));
  REFRACT_WEBGPU_FUNCTION(BufferGetConstMappedRange, const void*(Handle, size_t, size_t));
  REFRACT_WEBGPU_FUNCTION(QueueSubmit, void(Handle, size_t, const Handle*));
  REFRACT_WEBGPU_FUNCTION(QueueWriteBuffer, void(Handle, Handle, uint64_t, const void*, size_t));
  REFRACT_WEBGPU_FUNCTION(QueueWriteTexture, void(Handle, const TexelsInTexture*, const void*,
                                                  size_t, const TexelLayout*, const Vector3*));
  REFRACT_WEBGPU_FUNCTION(CommandEncoderBeginComputePass, Handle(Handle, const void*));
  REFRACT_WEBGPU_FUNCTION(CommandEncoderBeginRenderPass,
                          Handle(Handle, const RenderPassDescriptor*));
  REFRACT_WEBGPU_FUNCTION(CommandEncoderCopyBufferToBuffer,
                          void(Handle, Handle, uint64_t, Handle, uint64_t, uint64_t));
  REFRACT_WEBGPU_FUNCTION(CommandEncoderCopyTextureToBuffer,
                          void(Handle, const TexelsInTexture*, const TexelsInBuffer*,
                               const Vector3*));
  REFRACT_WEBGPU_FUNCTION(CommandEncoderFinish, Handle(Handle, const Descriptor*));
  REFRACT_WEBGPU_FUNCTION(ComputePassEncoderSetPipeline, void(Handle, Handle));
  REFRACT_WEBGPU_FUNCTION(ComputePassEncoderSetBindGroup, SetGroup);
  REFRACT_WEBGPU_FUNCTION(ComputePassEncoderSetPushConstants,
                          void(Handle, uint32_t, uint32_t, const void*));
  REFRACT_WEBGPU_FUNCTION(ComputePassEncoderDispatchWorkgroups,
                          void(Handle, uint32_t, uint32_t, uint32_t));
  REFRACT_WEBGPU_FUNCTION(ComputePassEncoderEnd, void(Handle));
  REFRACT_WEBGPU_FUNCTION(RenderPassEncoderSetPipeline, void(Handle, Handle));
  REFRACT_WEBGPU_FUNCTION(RenderPassEncoderSetBindGroup, SetGroup);
  REFRACT_WEBGPU_FUNCTION(RenderPassEncoderSetPushConstants,
                          void(Handle, Flags, uint32_t, uint32_t, const void*));
  REFRACT_WEBGPU_FUNCTION(RenderPassEncoderSetVertexBuffer,
                          void(Handle, uint32_t, Handle, uint64_t, uint64_t));
  REFRACT_WEBGPU_FUNCTION(RenderPassEncoderSetIndexBuffer,
                          void(Handle, Handle, Enum, uint64_t, uint64_t));
  REFRACT_WEBGPU_FUNCTION(RenderPassEncoderSetViewport,
                          void(Handle, float, float, float, float, float, float));
  REFRACT_WEBGPU_FUNCTION(RenderPassEncoderSetScissorRect,
                          void(Handle, uint32_t, uint32_t, uint32_t, uint32_t));
  REFRACT_WEBGPU_FUNCTION(RenderPassEncoderSetBlendConstant, void(Handle, const Color*));
  REFRACT_WEBGPU_FUNCTION(RenderPassEncoderSetStencilReference, void(Handle, uint32_t));
  REFRACT_WEBGPU_FUNCTION(RenderPassEncoderDraw,
                          void(Handle, uint32_t, uint32_t, uint32_t, uint32_t));
  REFRACT_WEBGPU_FUNCTION(RenderPassEncoderDrawIndexed,
                          void(Handle, uint32_t, uint32_t, uint32_t, int32_t, uint32_t));
  REFRACT_WEBGPU_FUNCTION(RenderPassEncoderEnd, void(Handle));
  REFRACT_WEBGPU_FUNCTION(AdapterRelease, Release);
  REFRACT_WEBGPU_FUNCTION(BindGroupRelease, Release);
  REFRACT_WEBGPU_FUNCTION(BindGroupLayoutRelease, Release);
  REFRACT_WEBGPU_FUNCTION(BufferRelease, Release);
  REFRACT_WEBGPU_FUNCTION(CommandBufferRelease, Release);
  REFRACT_WEBGPU_FUNCTION(CommandEncoderRelease, Release);
  REFRACT_WEBGPU_FUNCTION(ComputePassEncoderRelease, Release);
  REFRACT_WEBGPU_FUNCTION(ComputePipelineRelease, Release);
  REFRACT_WEBGPU_FUNCTION(DeviceRelease, Release);
  REFRACT_WEBGPU_FUNCTION(InstanceRelease, Release);
  REFRACT_WEBGPU_FUNCTION(PipelineLayoutRelease, Release);
  REFRACT_WEBGPU_FUNCTION(QueueRelease, Release);
  REFRACT_WEBGPU_FUNCTION(RenderPassEncoderRelease, Release);
  REFRACT_WEBGPU_FUNCTION(RenderPipelineRelease, Release);
  REFRACT_WEBGPU_FUNCTION(SamplerRelease, Release);
  REFRACT_WEBGPU_FUNCTION(ShaderModuleRelease, Release);
  REFRACT_WEBGPU_FUNCTION(TextureRelease, Release);
  REFRACT_WEBGPU_FUNCTION(TextureViewRelease, Release);
};
// NOLINTEND(readability-identifier-naming)

#undef REFRACT_WEBGPU_FUNCTION

// Loads the library on first use. Throws a DriverError if it is missing, or is another version.
const Api& LoadApi();

}  // namespace refract::runtime::webgpu
