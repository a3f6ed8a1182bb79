#include "runtime/vulkan/subgroup_matrices.h"

#include <algorithm>
#include <string_view>

#include "base/concat.h"
#include "runtime/vulkan/instance.h"

namespace refract::runtime::vulkan {
namespace {

// VkCooperativeMatrixPropertiesKHR.
struct MatrixProperties {
  uint32_t structure_type = 1000506001;
  void* next = nullptr;
  uint32_t m = 0, n = 0, k = 0;
  uint32_t left = 0, right = 0, addend = 0, result = 0;
  VkBool32 saturates = VK_FALSE;
  uint32_t scope = 0;
};
constexpr uint32_t kSubgroupScope = 3;

// The types that WGSL has, with their numbers in VkComponentTypeKHR.
struct Component {
  uint32_t number;
  ScalarType type;
  std::string_view name;
};
using enum ScalarType;
constexpr Component kComponents[] = {{0, kF16, "f16"}, {1, kF32, "f32"}, {3, kI8, "i8"},
                                     {5, kI32, "i32"}, {7, kU8, "u8"},   {9, kU32, "u32"}};

}  // namespace

bool LayerKnowsMatrices() {
  return std::ranges::any_of(Enumerate<VkLayerProperties>(vkEnumerateInstanceLayerProperties),
                             [](const VkLayerProperties& layer) {
                               return std::string_view(layer.layerName) == kValidationLayer &&
                                      layer.specVersion >= VK_MAKE_API_VERSION(0, 1, 3, 261);
                             });
}

std::vector<SubgroupMatrixConfig> ListMatrixConfigs(VkPhysicalDevice device, VkInstance instance) {
  using Query = VkResult(VKAPI_PTR*)(VkPhysicalDevice, uint32_t*, MatrixProperties*);
  const auto query = reinterpret_cast<Query>(
      vkGetInstanceProcAddr(instance, "vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR"));
  std::vector<SubgroupMatrixConfig> configs;
  if (query == nullptr) return configs;
  for (const MatrixProperties& offer : Enumerate<MatrixProperties>(query, device)) {
    const Component* factor = std::ranges::find(kComponents, offer.left, &Component::number);
    const Component* sum = std::ranges::find(kComponents, offer.result, &Component::number);
    if (offer.scope == kSubgroupScope && !offer.saturates && offer.left == offer.right &&
        offer.addend == offer.result && factor != std::end(kComponents) &&
        sum != std::end(kComponents)) {
      configs.push_back({factor->type, sum->type, offer.m, offer.n, offer.k});
    }
  }
  return configs;
}

std::string Describe(const SubgroupMatrixConfig& config) {
  const auto name = [](ScalarType type) {
    const Component* found = std::ranges::find(kComponents, type, &Component::type);
    return found == std::end(kComponents) ? "?" : found->name;
  };
  const auto side = [](uint32_t size) { return size == 0 ? "?" : Concat(size); };
  return Concat(side(config.m), 'x', side(config.n), 'x', side(config.k), ' ',
                name(config.component_type), " to ", name(config.result_type));
}

}  // namespace refract::runtime::vulkan
