#include "host/array_elements.h"

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "runtime/device.h"

namespace refract::host {
namespace {

// The drivers take time that grows with the square of the number of resources.
constexpr uint32_t kMostElements = 16384;
constexpr uint32_t kIdSize = 8;  // Of a texture or a sampler in one of Metal's argument buffers.

void ListElements(std::vector<Resource>& resources, std::vector<ArgumentBlock>& blocks) {
  std::set<std::string> names;
  for (const Resource& resource : resources) names.insert(resource.name);
  for (size_t position = 0, end = resources.size(); position < end; ++position) {
    if (resources[position].array_size == 0) continue;
    Resource element = resources[position];
    const uint32_t count = std::exchange(element.array_size, 0);
    if (count > kMostElements) {
      throw runtime::Unsupported(Concat("a launch can bind ", kMostElements,
                                        " elements of an array, and '", element.name, "' has ",
                                        count));
    }
    Slot& slot = element.slot;
    if (slot.kind == Slot::Kind::kBuffer) {
      slot.kind = Slot::Kind::kBlock;
      blocks.push_back({slot, count * kIdSize});
    }
    const std::string stem = element.name;
    for (uint32_t index = 0; index < count; ++index) {
      element.name = Concat(stem, '_', index);
      while (!names.insert(element.name).second) element.name += '_';
      element.part = DescriptorPart{.element = index, .array_size = count};
      (index == 0 ? resources[position] : resources.emplace_back()) = element;
      if (slot.kind == Slot::Kind::kBlock) slot.offset += kIdSize;
      if (slot.kind == Slot::Kind::kTexture || slot.kind == Slot::Kind::kSampler) ++slot.index;
    }
  }
}

}  // namespace

void ListArrayElements(Reflection& reflection) {
  for (EntryPoint& entry_point : reflection.entry_points)
    ListElements(entry_point.resources, entry_point.blocks);
  // Nothing binds an unused array, so one that is too large to list is no obstacle.
  std::erase_if(reflection.unused_resources,
                [](const Resource& resource) { return resource.array_size > kMostElements; });
  std::vector<ArgumentBlock> no_blocks;
  ListElements(reflection.unused_resources, no_blocks);
}

}  // namespace refract::host
