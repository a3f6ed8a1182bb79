#include "runtime/descriptor_limits.h"

#include <algorithm>
#include <cstddef>
#include <variant>

namespace refract::runtime {
namespace {

bool HasTooManyBuffers(const EntryPoint& kernel, const Limits& limits) {
  const auto is_bound_buffer = [](const Resource& resource) {
    return resource.kind == Resource::Kind::kStorageBuffer &&
           resource.slot.kind == Slot::Kind::kDescriptor;
  };
  const auto is_bound = [](const HiddenArgument& hidden) {
    return hidden.slot.kind == Slot::Kind::kDescriptor;
  };
  // One more binding may hold the values that push constants have no room for.
  return std::ranges::count_if(kernel.resources, is_bound_buffer) +
             std::ranges::count_if(kernel.hidden_arguments, is_bound) >=
         limits.buffers;
}

bool HasTooLargeBuffer(const EntryPoint& kernel, const Launch& launch, const Limits& limits) {
  for (size_t i = 0; i < launch.arguments.size(); ++i) {
    const auto* range = std::get_if<BufferRange>(&launch.arguments[i]);
    const bool is_bound = kernel.resources[i].slot.kind == Slot::Kind::kDescriptor;
    if (range != nullptr && is_bound && range->size > limits.buffer_size) return true;
  }
  return false;
}

}  // namespace

bool CanFallBackOnAddresses(const DeviceInfo& device, const Options& options) {
  return device.target == Target::kSpirv && options.pointers == PointerMode::kAuto &&
         device.features.Has(Feature::kAddresses) && options.features.Has(Feature::kAddresses);
}

bool OutgrowsDescriptors(const DeviceInfo& device, const Options& options, const EntryPoint& kernel,
                         const Launch& launch) {
  return CanFallBackOnAddresses(device, options) &&
         (HasTooManyBuffers(kernel, device.limits) ||
          HasTooLargeBuffer(kernel, launch, device.limits));
}

}  // namespace refract::runtime
