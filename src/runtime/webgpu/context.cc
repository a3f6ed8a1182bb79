#include "runtime/webgpu/context.h"

#include <algorithm>
#include <cstring>
#include <optional>
#include <tuple>
#include <utility>

#include "base/concat.h"

namespace refract::runtime::webgpu {
namespace {

constexpr Enum kWantedFeatures[] = {
    kDepth32FloatStencil8, kShaderF16,      kRg11B10Renderable,  kBgra8Storage,  kFloat32Filterable,
    kFloat32Blendable,     kClipDistances,  kDualSourceBlending, kPushConstants, kAdapterFormats,
    kNorm16Formats,        kPrimitiveIndex, kSubgroups};

struct Error {
  Enum kind;
  std::string message;
};

// wgpu reports an error during the call that causes it, on the same thread.
std::optional<Error>& PendingError() {
  thread_local std::optional<Error> error;
  return error;
}

void NoteError(const Handle* /*device*/, Enum kind, Text message, void* /*data*/, void* /*more*/) {
  if (!PendingError()) PendingError() = {kind, std::string(message.view())};
}

// A loss also fails the next call, which reports it.
void IgnoreLoss(const Handle* /*device*/, Enum /*reason*/, Text /*message*/, void* /*data*/,
                void* /*more*/) {}

struct Adapter {
  Owned handle;
  std::string name;
  Enum type;
  uint32_t vendor_id;
};

// The fastest kind of adapter comes first.
std::vector<Adapter> FindAdapters(const Api& api, Handle instance) {
  const AdapterOptions options;
  std::vector<Handle> handles(api.InstanceEnumerateAdapters(instance, &options, nullptr));
  api.InstanceEnumerateAdapters(instance, &options, handles.data());
  std::vector<Adapter> adapters;
  for (Handle handle : handles) {
    AdapterInfo info;
    api.AdapterGetInfo(handle, &info);
    adapters.push_back(
        {{handle, api.AdapterRelease}, std::string(info.device.view()), info.type, info.vendor_id});
    api.AdapterInfoFreeMembers(info);
  }
  std::ranges::sort(adapters, {}, [](const Adapter& one) { return std::tie(one.type, one.name); });
  return adapters;
}

std::vector<std::string> NamesOf(const std::vector<Adapter>& adapters) {
  std::vector<std::string> names(adapters.size());
  std::ranges::transform(adapters, names.begin(), &Adapter::name);
  return names;
}

Limits LimitsOf(const DeviceLimits& limits) {
  return {
      .workgroup_count = {limits.workgroup_count, limits.workgroup_count, limits.workgroup_count},
      .workgroup_size = {limits.workgroup_x, limits.workgroup_y, limits.workgroup_z},
      .workgroup_invocations = limits.workgroup_invocations,
      .workgroup_memory = limits.workgroup_memory,
      .buffer_size = static_cast<size_t>(limits.storage_size),
      .buffer_offset_alignment = std::max(limits.uniform_alignment, limits.storage_alignment),
      .allocation_size = static_cast<size_t>(std::min<uint64_t>(limits.buffer_size, SIZE_MAX)),
      .texture_size_2d = limits.texture_2d,
      .texture_size_3d = limits.texture_3d,
      .texture_layers = limits.texture_layers,
      .buffers = limits.storage_buffers,
      .sampled_textures = limits.sampled_textures,
      .storage_textures = limits.storage_textures,
      .samplers = limits.samplers};
}

}  // namespace

std::vector<std::string> ListAdapters() {
  const Api& api = LoadApi();
  const Owned instance(api.CreateInstance(nullptr), api.InstanceRelease);
  return NamesOf(FindAdapters(api, instance.get()));
}

Context::Context(const DeviceRequest& request)
    : instance_(api.CreateInstance(nullptr), api.InstanceRelease) {
  const std::vector<Adapter> adapters = FindAdapters(api, instance_.get());
  const Adapter& adapter = adapters[ChooseDevice(NamesOf(adapters), request)];
  api.AdapterGetLimits(adapter.handle.get(), &limits_);
  for (const Enum feature : kWantedFeatures) {
    if (api.AdapterHasFeature(adapter.handle.get(), feature) != 0) features_.push_back(feature);
  }

  const DeviceDescriptor descriptor = {.features = ListOf(features_),
                                       .limits = &limits_,
                                       .on_loss = {.function = IgnoreLoss},
                                       .on_error = NoteError};
  const auto on_device = [](Enum status, Handle device, Text message, void* owner, void* /*more*/) {
    if (status == kSuccess) return static_cast<Owned*>(owner)->reset(device);
    NoteError(nullptr, 0, message, nullptr, nullptr);
  };
  api.AdapterRequestDevice(adapter.handle.get(), &descriptor,
                           {.function = on_device, .data = &device_});
  Check();
  queue_.reset(api.DeviceGetQueue(device_.get()));

  info_ = {.name = adapter.name,
           .target = Target::kWgsl,
           .features = {Feature::kImages, Feature::kDemote},
           .limits = LimitsOf(limits_),
           .can_draw = true,
           .is_cpu = adapter.type == kCpuAdapter,
           .vendor_id = adapter.vendor_id};
  info_.driver = {.kind = TargetDriver::Kind::kWgpu};
  if (Has(kSubgroups)) info_.features.Add(Feature::kSubgroups);
  if (!Has(kShaderF16)) return;
  info_.features.Add(Feature::kFp16);
  info_.features.Add(Feature::kStorage16);
}

bool Context::Has(Enum feature) const { return std::ranges::count(features_, feature) != 0; }

void Context::Check() {
  const std::optional<Error> error = std::exchange(PendingError(), std::nullopt);
  if (!error) return;
  const std::string message = Concat("WebGPU reports: ", error->message);
  if (error->kind == kOutOfMemoryError) throw OutOfMemory(message);
  throw DriverError(message);
}

void Context::Run(const std::function<void(Handle encoder)>& encode) const {
  const Owned encoder = Create(api.DeviceCreateCommandEncoder, api.CommandEncoderRelease, {});
  encode(encoder.get());
  // This checks the commands. wgpu would end the process if invalid ones were submitted.
  const Owned commands =
      Create(api.CommandEncoderFinish, api.CommandBufferRelease, {}, encoder.get());
  Handle handle = commands.get();
  const std::scoped_lock lock(waiting_);
  api.QueueSubmit(queue(), 1, &handle);
  api.DevicePoll(device_.get(), /*wait*/ 1, nullptr);
  Check();
}

Bytes Context::Download(size_t size,
                        const std::function<void(Handle encoder, Handle buffer)>& copy) const {
  const Owned buffer = Create(api.DeviceCreateBuffer, api.BufferRelease,
                              {.usage = kBufferMapRead | kBufferCopyTo, .size = size});
  const std::scoped_lock lock(waiting_);
  Run([&](Handle encoder) { copy(encoder, buffer.get()); });
  Enum status = 0;
  const auto on_mapped = [](Enum result, Text /*message*/, void* data, void* /*more*/) {
    *static_cast<Enum*>(data) = result;
  };
  api.BufferMapAsync(buffer.get(), kBufferMapRead, 0, size,
                     {.function = on_mapped, .data = &status});
  while (status == 0) api.DevicePoll(device_.get(), /*wait*/ 1, nullptr);
  Check();
  if (status != kSuccess) throw DriverError(Concat("wgpuBufferMapAsync gave the status ", status));
  Bytes bytes(size);
  std::memcpy(bytes.data(), api.BufferGetConstMappedRange(buffer.get(), 0, size), size);
  return bytes;
}

}  // namespace refract::runtime::webgpu
