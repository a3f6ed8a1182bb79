#pragma once

#include <volk.h>

#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace refract::runtime::vulkan {

inline constexpr const char* kValidationLayer = "VK_LAYER_KHRONOS_validation";

// Vulkan's two-call way of giving a list.
template <typename T, typename Function, typename... Arguments>
std::vector<T> Enumerate(Function function, Arguments... arguments) {
  uint32_t count = 0;
  function(arguments..., &count, nullptr);
  std::vector<T> items(count);
  function(arguments..., &count, items.data());
  items.resize(count);
  return items;
}

// The connection to the Vulkan loader, and the errors that the validation layer has reported.
class Instance {
 public:
  explicit Instance(bool validate);
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  ~Instance();

  VkInstance handle() const { return handle_; }

  // Returns the devices of Vulkan 1.1 or later, starting with the one that is likely to be fastest.
  std::vector<VkPhysicalDevice> PhysicalDevices() const;

  // Throws a DriverError if the call failed, or if the validation layer has reported an error.
  void Check(std::string_view call, VkResult result = VK_SUCCESS);

 private:
  VkDebugUtilsMessengerCreateInfoEXT DescribeMessenger(VkDebugUtilsMessageTypeFlagsEXT types);
  void AskLoaderWhy(VkInstanceCreateInfo info);
  static VKAPI_ATTR VkBool32 VKAPI_CALL OnError(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                VkDebugUtilsMessageTypeFlagsEXT types,
                                                const VkDebugUtilsMessengerCallbackDataEXT* data,
                                                void* instance);

  VkInstance handle_ = VK_NULL_HANDLE;
  VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
  std::mutex mutex_;  // The layer may report from any thread.
  std::string reported_;
};

VkPhysicalDeviceProperties PropertiesOf(VkPhysicalDevice device);

}  // namespace refract::runtime::vulkan
