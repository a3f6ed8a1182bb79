#include "runtime/vulkan/batch.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

namespace refract::runtime::vulkan {
namespace {

constexpr uint32_t kDescriptorsOfEachType = 1024;

// Waking a sleeping thread can take 0.2 ms, during which the device idles. So we poll for a hundred
// times as long before we sleep, which bounds the loss at 1%.
constexpr std::chrono::milliseconds kPollingTime{20};

// One side of a barrier.
struct Scope {
  VkPipelineStageFlags stages;
  VkAccessFlags access;
};

constexpr Scope kDeviceWrites = {
    VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT,
    VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT};
constexpr Scope kDeviceAccesses = {kDeviceWrites.stages,
                                   kDeviceWrites.access | VK_ACCESS_SHADER_READ_BIT |
                                       VK_ACCESS_UNIFORM_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT};
constexpr Scope kHostAccesses = {VK_PIPELINE_STAGE_HOST_BIT,
                                 VK_ACCESS_HOST_READ_BIT | VK_ACCESS_HOST_WRITE_BIT};
constexpr Scope kAllWrites = {VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_ACCESS_MEMORY_WRITE_BIT};
constexpr Scope kAllAccesses = {VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT,
                                VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};

void RecordBarrier(VkCommandBuffer commands, Scope before, Scope after) {
  const VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                   .srcAccessMask = before.access,
                                   .dstAccessMask = after.access};
  vkCmdPipelineBarrier(commands, before.stages, after.stages, 0, 1, &barrier, 0, nullptr, 0,
                       nullptr);
}

}  // namespace

Batch::Batch(LogicalDevice& device)
    : device_(device),
      command_pool_(device.Create("vkCreateCommandPool", vkCreateCommandPool, vkDestroyCommandPool,
                                  {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                   .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                   .queueFamilyIndex = device.queue_family()})),
      fence_(device.Create("vkCreateFence", vkCreateFence, vkDestroyFence,
                           {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO})) {
  const VkCommandBufferAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = command_pool_.get(),
                                            .commandBufferCount = 1};
  device.Check("vkAllocateCommandBuffers",
               vkAllocateCommandBuffers(device.device(), &info, &commands_));
}

void Batch::Begin() {
  VkDevice device = device_.device();
  VkFence fence = fence_.get();
  device_.Check("vkResetFences", vkResetFences(device, 1, &fence));
  device_.Check("vkResetCommandPool", vkResetCommandPool(device, command_pool_.get(), 0));
  for (const auto& pool : descriptor_pools_) vkResetDescriptorPool(device, pool.get(), 0);
  full_pools_ = 0;
  size_ = 0;
  work_.reset();
  ends_in_work_ = false;

  const VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                         .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  device_.Check("vkBeginCommandBuffer", vkBeginCommandBuffer(commands_, &info));
  has_begun_ = true;
}

void Batch::WaitForEarlierBatches() const {
  RecordBarrier(commands_, kDeviceWrites, kDeviceAccesses);
}

// The stream has ordered a first launch or transfer after the earlier batches.
void Batch::StartCommand(Work work) {
  if (work_) {
    RecordBarrier(commands_, kDeviceWrites, kDeviceAccesses);
  } else if (work == Work::kDrawing) {
    RecordBarrier(commands_, kAllWrites, kAllAccesses);
  }
  work_ = std::max(work_.value_or(work), work);
  ends_in_work_ = true;
  ++size_;
}

Timestamp Batch::RecordTime() {
  if (!queries_) {
    queries_ = device_.Create("vkCreateQueryPool", vkCreateQueryPool, vkDestroyQueryPool,
                              {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                               .queryType = VK_QUERY_TYPE_TIMESTAMP,
                               .queryCount = kCapacity});
  }
  if (times_.empty()) vkCmdResetQueryPool(commands_, queries_.get(), 0, kCapacity);
  vkCmdWriteTimestamp(commands_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, queries_.get(),
                      times_.size());
  ends_in_work_ = false;
  ++size_;
  return times_.emplace_back(std::make_shared<uint64_t>());
}

void Batch::AddDescriptorPool(uint32_t of_each_type) {
  const auto sizes = std::to_array<VkDescriptorPoolSize>({
      {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, of_each_type},
      {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, of_each_type},
      {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, of_each_type},
      {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, of_each_type},
      {VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, of_each_type},
      {VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, of_each_type},
      {VK_DESCRIPTOR_TYPE_SAMPLER, of_each_type},
  });
  descriptor_pools_.push_back(
      device_.Create("vkCreateDescriptorPool", vkCreateDescriptorPool, vkDestroyDescriptorPool,
                     {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                      .maxSets = kCapacity,
                      .poolSizeCount = static_cast<uint32_t>(sizes.size()),
                      .pPoolSizes = sizes.data()}));
}

VkDescriptorSet Batch::AllocateSet(VkDescriptorSetLayout layout, uint32_t descriptors) {
  for (;; ++full_pools_) {
    const bool is_new = full_pools_ == descriptor_pools_.size();
    if (is_new) AddDescriptorPool(std::max(descriptors, kDescriptorsOfEachType));
    const VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = descriptor_pools_[full_pools_].get(),
        .descriptorSetCount = 1,
        .pSetLayouts = &layout};
    VkDescriptorSet set = VK_NULL_HANDLE;
    const VkResult result = vkAllocateDescriptorSets(device_.device(), &info, &set);
    const bool is_full =
        result == VK_ERROR_OUT_OF_POOL_MEMORY || result == VK_ERROR_FRAGMENTED_POOL;
    if (is_full && !is_new) continue;
    device_.Check("vkAllocateDescriptorSets", result);
    return set;
  }
}

void Batch::Submit(VkQueue queue) {
  device_.RequireDriver();
  has_begun_ = false;
  if (work_ == Work::kForHost) RecordBarrier(commands_, kDeviceWrites, kHostAccesses);
  if (work_ == Work::kDrawing) RecordBarrier(commands_, kAllWrites, kAllAccesses);
  device_.Check("vkEndCommandBuffer", vkEndCommandBuffer(commands_));
  const VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                             .commandBufferCount = 1,
                             .pCommandBuffers = &commands_};
  VkResult result = vkQueueSubmit(queue, 1, &info, fence_.get());
  // A submission that runs out of memory has no effect. Earlier work may free some memory, so we
  // wait for it and try again.
  if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY) {
    device_.Check("vkQueueWaitIdle", vkQueueWaitIdle(queue));
    result = vkQueueSubmit(queue, 1, &info, fence_.get());
  }
  device_.Check("vkQueueSubmit", result);
}

bool Batch::IsDone() const {
  device_.RequireDriver();
  const VkResult status = vkGetFenceStatus(device_.device(), fence_.get());
  if (status == VK_NOT_READY) return false;
  device_.Check("vkGetFenceStatus", status);
  return true;
}

void Batch::Wait() const {
  // On a CPU, polling would take time from the kernel itself.
  if (!device_.capabilities().is_cpu()) {
    const auto deadline = std::chrono::steady_clock::now() + kPollingTime;
    while (std::chrono::steady_clock::now() < deadline) {
      if (IsDone()) return;
    }
  }
  VkFence fence = fence_.get();
  device_.Check("vkWaitForFences",
                vkWaitForFences(device_.device(), 1, &fence, VK_TRUE, UINT64_MAX));
}

void Batch::Retire(absl::FunctionRef<uint64_t(uint64_t ticks)> clock) {
  kept_.clear();
  if (times_.empty()) return;
  std::array<uint64_t, kCapacity> ticks;
  device_.Check("vkGetQueryPoolResults",
                vkGetQueryPoolResults(device_.device(), queries_.get(), 0, times_.size(),
                                      sizeof ticks, ticks.data(), sizeof ticks[0],
                                      VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT));
  for (size_t index = 0; index < times_.size(); ++index) *times_[index] = clock(ticks[index]);
  times_.clear();
}

}  // namespace refract::runtime::vulkan
