// What the logical device does. Where the application breaks a rule, it aborts.

#include <unistd.h>

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "forwarding.h"

namespace refract::forwarding {
namespace {

using Allocator = const VkAllocationCallbacks*;

std::atomic<pid_t> owner = 0;
std::atomic<bool> has_shut_down = false;
std::atomic<uint64_t> submissions = 0;
std::atomic<uint64_t> time_of_wrap = 0;

void Expect(bool condition, const char* rule) {
  if (condition) return;
  std::fprintf(stderr, "forwarding driver: %s\n", rule);
  std::abort();
}

void ExpectRunning() { Expect(!has_shut_down, "called after it has shut down"); }

// Lavapipe's clock is the host's, in nanoseconds.
uint64_t Narrowed(uint64_t ticks) {
  constexpr uint64_t kPeriod = uint64_t{1} << kNarrowClockBits;
  return Has("narrow_clock") ? (ticks - time_of_wrap) % kPeriod : ticks;
}

void ShutDown() {
  Expect(getpid() == owner, "a forked child has torn down its parent's device");
  has_shut_down = true;
}

VkResult CreateDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo* info,
                      Allocator allocator, VkDevice* device) {
  using std::chrono::milliseconds, std::chrono::nanoseconds, std::chrono::steady_clock;
  const VkResult result = Forward<CreateDevice>(physical, info, allocator, device);
  submissions = 0;
  time_of_wrap = nanoseconds(steady_clock::now().time_since_epoch() + milliseconds(100)).count();
  owner = getpid();
  if (Has("discrete")) std::atexit(ShutDown);
  return result;
}

VkResult CreateBuffer(VkDevice device, const VkBufferCreateInfo* info, Allocator allocator,
                      VkBuffer* buffer) {
  ExpectRunning();
  Expect(!Has("small") || info->size <= kSmallBuffer, "a buffer is past maxBufferSize");
  return Forward<CreateBuffer>(device, info, allocator, buffer);
}

VkDeviceAddress GetBufferDeviceAddress(VkDevice device, const VkBufferDeviceAddressInfo* info) {
  const VkDeviceAddress address = Forward<GetBufferDeviceAddress>(device, info);
  // This is far from a process's code, heap and stacks, and from a sanitizer's own memory.
  constexpr VkDeviceAddress kUnused = VkDeviceAddress{1} << 45;
  return Has("own_addresses") ? kUnused + address % (kUnused / 2) : address;
}

VkResult MapMemory(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize size,
                   VkMemoryMapFlags flags, void** address) {
  const VkResult result = Forward<MapMemory>(device, memory, offset, size, flags, address);
  if (Has("failed_map")) *address = reinterpret_cast<void*>(intptr_t{-1});
  return result;
}

void FreeMemory(VkDevice device, VkDeviceMemory memory, Allocator allocator) {
  ExpectRunning();
  Forward<FreeMemory>(device, memory, allocator);
}

void DestroyShaderModule(VkDevice device, VkShaderModule module, Allocator allocator) {
  ExpectRunning();
  Forward<DestroyShaderModule>(device, module, allocator);
}

VkResult CreateComputePipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                const VkComputePipelineCreateInfo* infos, Allocator allocator,
                                VkPipeline* pipelines) {
  ExpectRunning();
  constexpr VkFlags kFull = VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
  if (Has("needs_full") && (infos->stage.flags & kFull) == 0) return VK_ERROR_UNKNOWN;
  return Forward<CreateComputePipelines>(device, cache, count, infos, allocator, pipelines);
}

VkResult QueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo* infos, VkFence fence) {
  ExpectRunning();
  const bool is_first = submissions++ == 0;
  if (Has("failed_submit") || (is_first && Has("one_busy_submit"))) {
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
  }
  return Forward<QueueSubmit>(queue, count, infos, fence);
}

VkResult GetFenceStatus(VkDevice device, VkFence fence) {
  ExpectRunning();
  return Forward<GetFenceStatus>(device, fence);
}

// It takes 64-bit timestamps with no gaps, which is all that the runtime asks for.
VkResult GetQueryPoolResults(VkDevice device, VkQueryPool pool, uint32_t first, uint32_t count,
                             size_t size, void* data, VkDeviceSize stride,
                             VkQueryResultFlags flags) {
  const VkResult result =
      Forward<GetQueryPoolResults>(device, pool, first, count, size, data, stride, flags);
  for (uint64_t& ticks : std::span(static_cast<uint64_t*>(data), count)) ticks = Narrowed(ticks);
  return result;
}

VkResult GetCalibratedTimestampsEXT(VkDevice device, uint32_t count,
                                    const VkCalibratedTimestampInfoEXT* clocks, uint64_t* values,
                                    uint64_t* deviation) {
  const VkResult result =
      Forward<GetCalibratedTimestampsEXT>(device, count, clocks, values, deviation);
  for (uint32_t index = 0; index < count; ++index) {
    const bool is_devices = clocks[index].timeDomain == VK_TIME_DOMAIN_DEVICE_EXT;
    Expect(is_devices || !Has("lone_clock"), "there is no such time domain");
    if (is_devices) values[index] = Narrowed(values[index]);
  }
  return result;
}

}  // namespace

std::span<const Hook> BehaviorHooks() {
  static const std::array hooks = {
      REFRACT_HOOK(CreateBuffer),
      REFRACT_HOOK(CreateComputePipelines),
      REFRACT_HOOK(CreateDevice),
      REFRACT_HOOK(DestroyShaderModule),
      REFRACT_HOOK(FreeMemory),
      REFRACT_HOOK(GetCalibratedTimestampsEXT),
      REFRACT_HOOK(GetFenceStatus),
      REFRACT_HOOK(GetQueryPoolResults),
      REFRACT_HOOK(MapMemory),
      REFRACT_HOOK(QueueSubmit),
      REFRACT_HOOK(GetBufferDeviceAddress),
  };
  return hooks;
}

}  // namespace refract::forwarding
