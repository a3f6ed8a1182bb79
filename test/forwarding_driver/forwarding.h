// A Vulkan driver that forwards to lavapipe, but answers and fails as other devices do. The
// variable QUIRKS lists how, with spaces between the words. It is read again at every call.
//
//   small            Vulkan's least limits, or odd ones near them
//   wide             A descriptor can bind 4 GiB, as on AMD's GPUs
//   plain            Few optional features, and subgroups that only vote, in compute shaders
//   vulkan1.1        That version
//   core_only        No extension
//   discrete         A GPU with its own memory, whose driver shuts down at exit as NVIDIA's does
//   own_addresses    Buffers claim addresses that the host does not use. No kernel may follow one
//   narrow_clock     A clock of 36 bits that wraps round 0.1 s after the device is made
//   lone_clock       The host's clock cannot be read together with the device's
//   needs_full       A compute pipeline is refused unless it asks for full subgroups
//   failed_map       vkMapMemory succeeds and gives mmap's failure, as lavapipe 26 can
//   one_busy_submit  The device's first submission finds no memory
//   failed_submit    Every submission does
#pragma once

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan.h>

#include <span>
#include <string_view>

namespace refract::forwarding {

// Not multiples of anything, so that rounding a size up goes past them.
inline constexpr VkDeviceSize kSmallBuffer = (VkDeviceSize{48} << 20) + 12;
inline constexpr VkDeviceSize kSmallAllocation = (VkDeviceSize{64} << 20) + 100;
inline constexpr uint32_t kNarrowClockBits = 36;

bool Has(std::string_view quirk);

// A function of ours that stands in for lavapipe's, which is put in `next`.
struct Hook {
  std::string_view name;
  PFN_vkVoidFunction ours;
  PFN_vkVoidFunction* next;
};

// Lavapipe's function of the same name as kHook, or null until the loader has asked for it.
template <auto kHook>
inline PFN_vkVoidFunction next_of = nullptr;

template <auto kHook, typename... Arguments>
auto Forward(Arguments... arguments) {
  return reinterpret_cast<decltype(kHook)>(next_of<kHook>)(arguments...);
}

template <auto kHook>
Hook MakeHook(std::string_view name) {
  return {name, reinterpret_cast<PFN_vkVoidFunction>(kHook), &next_of<kHook>};
}

#define REFRACT_HOOK(name) MakeHook<name>("vk" #name)

// What the physical device says of itself, and what the logical device does.
std::span<const Hook> AnswerHooks();
std::span<const Hook> BehaviorHooks();

}  // namespace refract::forwarding
