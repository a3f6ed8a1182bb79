// What the Vulkan loader calls.

#include "forwarding.h"

#include <dlfcn.h>

#include <cstdlib>
#include <string>

namespace refract::forwarding {
namespace {

template <typename Function>
Function FindInLavapipe(const char* name) {
  static void* const library = dlopen("libvulkan_lvp.so", RTLD_NOW | RTLD_NODELETE);
  return library == nullptr ? nullptr : reinterpret_cast<Function>(dlsym(library, name));
}

PFN_vkVoidFunction GetDeviceProcAddr(VkDevice device, const char* name);

PFN_vkVoidFunction Intercept(std::string_view name, PFN_vkVoidFunction theirs) {
  if (theirs == nullptr) return nullptr;
  const Hook own = REFRACT_HOOK(GetDeviceProcAddr);
  for (const std::span<const Hook> hooks : {AnswerHooks(), BehaviorHooks(), std::span(&own, 1)}) {
    for (const Hook& hook : hooks) {
      if (hook.name != name) continue;
      *hook.next = theirs;
      return hook.ours;
    }
  }
  return theirs;
}

PFN_vkVoidFunction GetDeviceProcAddr(VkDevice device, const char* name) {
  return Intercept(name, Forward<GetDeviceProcAddr>(device, name));
}

}  // namespace

bool Has(std::string_view quirk) {
  const char* quirks = std::getenv("QUIRKS");
  const auto spaced = [](std::string_view text) { return ' ' + std::string(text) + ' '; };
  return quirks != nullptr && spaced(quirks).find(spaced(quirk)) != std::string::npos;
}

extern "C" [[gnu::visibility("default")]] VkResult vk_icdNegotiateLoaderICDInterfaceVersion(
    uint32_t* version) {
  const auto negotiate =
      FindInLavapipe<VkResult (*)(uint32_t*)>("vk_icdNegotiateLoaderICDInterfaceVersion");
  // Later versions would need more functions of us.
  constexpr uint32_t kNewest = 5;
  if (*version > kNewest) *version = kNewest;
  return negotiate == nullptr ? VK_ERROR_INCOMPATIBLE_DRIVER : negotiate(version);
}

extern "C" [[gnu::visibility("default")]] PFN_vkVoidFunction vk_icdGetInstanceProcAddr(
    VkInstance instance, const char* name) {
  const auto find = FindInLavapipe<PFN_vkGetInstanceProcAddr>("vk_icdGetInstanceProcAddr");
  return Intercept(name, find(instance, name));
}

}  // namespace refract::forwarding
