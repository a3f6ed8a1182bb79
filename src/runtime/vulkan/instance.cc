#include "runtime/vulkan/instance.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "runtime/device.h"

namespace refract::runtime::vulkan {
namespace {

constexpr const char* kMessengerExtension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
constexpr const char* kPortabilityExtension = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;

std::string NameOf(VkResult result) {
#define REFRACT_NAME(name) \
  if (result == (name)) return #name
  REFRACT_NAME(VK_TIMEOUT);
  REFRACT_NAME(VK_INCOMPLETE);
  REFRACT_NAME(VK_ERROR_OUT_OF_HOST_MEMORY);
  REFRACT_NAME(VK_ERROR_OUT_OF_DEVICE_MEMORY);
  REFRACT_NAME(VK_ERROR_INITIALIZATION_FAILED);
  REFRACT_NAME(VK_ERROR_DEVICE_LOST);
  REFRACT_NAME(VK_ERROR_MEMORY_MAP_FAILED);
  REFRACT_NAME(VK_ERROR_LAYER_NOT_PRESENT);
  REFRACT_NAME(VK_ERROR_EXTENSION_NOT_PRESENT);
  REFRACT_NAME(VK_ERROR_FEATURE_NOT_PRESENT);
  REFRACT_NAME(VK_ERROR_INCOMPATIBLE_DRIVER);
  REFRACT_NAME(VK_ERROR_TOO_MANY_OBJECTS);
  REFRACT_NAME(VK_ERROR_FORMAT_NOT_SUPPORTED);
  REFRACT_NAME(VK_ERROR_FRAGMENTED_POOL);
  REFRACT_NAME(VK_ERROR_UNKNOWN);
  REFRACT_NAME(VK_ERROR_OUT_OF_POOL_MEMORY);
  REFRACT_NAME(VK_ERROR_FRAGMENTATION);
  REFRACT_NAME(VK_ERROR_INVALID_OPAQUE_CAPTURE_ADDRESS);
  REFRACT_NAME(VK_ERROR_VALIDATION_FAILED_EXT);
  REFRACT_NAME(VK_ERROR_INVALID_SHADER_NV);
#undef REFRACT_NAME
  return Concat("the unlisted VkResult ", static_cast<int>(result));
}

int Slowness(VkPhysicalDevice device) {
  switch (PropertiesOf(device).deviceType) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
      return 0;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
      return 2;
    default:
      return 1;
  }
}

bool HasInstanceExtension(std::string_view name) {
  return std::ranges::any_of(
      Enumerate<VkExtensionProperties>(vkEnumerateInstanceExtensionProperties, nullptr),
      [&](const VkExtensionProperties& offer) { return offer.extensionName == name; });
}

}  // namespace

Instance::Instance(bool validate) {
  static const bool has_loader = volkInitialize() == VK_SUCCESS;
  if (!has_loader) {
    throw DriverError("the Vulkan loader is not installed (Debian: libvulkan1)");
  }
  std::vector<const char*> extensions;
  if (validate) extensions.push_back(kMessengerExtension);
  // The loader hides drivers such as MoltenVK from a program that does not ask for them.
  const bool knows_portability = HasInstanceExtension(kPortabilityExtension);
  if (knows_portability) extensions.push_back(kPortabilityExtension);

  const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                         .pEngineName = "Refract",
                                         .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
      .flags = knows_portability ? VkFlags{VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR} : 0U,
      .pApplicationInfo = &application,
      .enabledLayerCount = validate ? 1U : 0U,
      .ppEnabledLayerNames = &kValidationLayer,
      .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
      .ppEnabledExtensionNames = extensions.data()};
  const VkResult result = vkCreateInstance(&info, nullptr, &handle_);
  if (result == VK_ERROR_INCOMPATIBLE_DRIVER) {
    reported_ = "\nno Vulkan driver could be loaded (Debian has some in mesa-vulkan-drivers)";
    AskLoaderWhy(info);
  } else if (result == VK_ERROR_LAYER_NOT_PRESENT) {
    reported_ = "\nthe validation layer is not installed (Debian: vulkan-validationlayers)";
  }
  Check("vkCreateInstance", result);
  // volk's pointers belong to the process. They lead into the loader, which tells instances and
  // devices apart by their handles, so one set serves all.
  static std::once_flag loaded;
  std::call_once(loaded, volkLoadInstance, handle_);
  if (!validate) return;

  const VkDebugUtilsMessengerCreateInfoEXT messenger =
      DescribeMessenger(VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT);
  const auto create = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
      vkGetInstanceProcAddr(handle_, "vkCreateDebugUtilsMessengerEXT"));
  Check("vkCreateDebugUtilsMessengerEXT", create(handle_, &messenger, nullptr, &messenger_));
}

VkDebugUtilsMessengerCreateInfoEXT Instance::DescribeMessenger(
    VkDebugUtilsMessageTypeFlagsEXT types) {
  return {.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
          .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
          .messageType = types,
          .pfnUserCallback = OnError,
          .pUserData = this};
}

// The loader has one code for a driver that is absent and for one that fails to load. Only its
// messages tell them apart, so we try again and listen.
void Instance::AskLoaderWhy(VkInstanceCreateInfo info) {
  const VkDebugUtilsMessengerCreateInfoEXT messenger =
      DescribeMessenger(VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT);
  info.pNext = &messenger;
  info.enabledExtensionCount = 1;
  info.ppEnabledExtensionNames = &kMessengerExtension;
  info.flags = 0;
  VkInstance unwanted = VK_NULL_HANDLE;
  if (vkCreateInstance(&info, nullptr, &unwanted) != VK_SUCCESS) return;
  reinterpret_cast<PFN_vkDestroyInstance>(vkGetInstanceProcAddr(unwanted, "vkDestroyInstance"))(
      unwanted, nullptr);
}

Instance::~Instance() {
  if (messenger_ != VK_NULL_HANDLE) {
    const auto destroy = reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(handle_, "vkDestroyDebugUtilsMessengerEXT"));
    destroy(handle_, messenger_, nullptr);
  }
  vkDestroyInstance(handle_, nullptr);
}

std::vector<VkPhysicalDevice> Instance::PhysicalDevices() const {
  std::vector<VkPhysicalDevice> devices;
  for (VkPhysicalDevice device : Enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, handle_)) {
    if (PropertiesOf(device).apiVersion < VK_API_VERSION_1_1) continue;
    devices.insert(std::ranges::upper_bound(devices, Slowness(device), {}, Slowness), device);
  }
  return devices;
}

void Instance::Check(std::string_view call, VkResult result) {
  // A launch makes many calls, and a lock is slow just after writes to a GPU's memory.
  if (result == VK_SUCCESS && messenger_ == VK_NULL_HANDLE) return;
  const std::lock_guard lock(mutex_);
  const std::string reported = std::exchange(reported_, {});
  if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY) {
    throw OutOfMemory(Concat(call, " gave ", NameOf(result)));
  }
  if (result != VK_SUCCESS) throw DriverError(Concat(call, " gave ", NameOf(result), reported));
  if (!reported.empty()) {
    throw DriverError(Concat("the validation layer objects to ", call, ':', reported));
  }
}

VkBool32 Instance::OnError(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                           VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                           const VkDebugUtilsMessengerCallbackDataEXT* data, void* instance) {
  auto& self = *static_cast<Instance*>(instance);
  const std::lock_guard lock(self.mutex_);
  Append(self.reported_, '\n', data->pMessage);
  return VK_TRUE;  // Keeps the faulty call from the driver, which might crash on it.
}

VkPhysicalDeviceProperties PropertiesOf(VkPhysicalDevice device) {
  VkPhysicalDeviceProperties properties;
  vkGetPhysicalDeviceProperties(device, &properties);
  return properties;
}

}  // namespace refract::runtime::vulkan
