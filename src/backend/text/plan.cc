#include "backend/text/plan.h"

#include <algorithm>

namespace refract::text {

void ReflectSlot(Plan& plan, const ir::Module& module, size_t entry_point, ir::InstId parameter,
                 Slot slot) {
  EntryPoint& reflected = plan.interface.reflection.entry_points[entry_point];
  const std::vector<ir::Value>& resources = plan.interface.resources[entry_point];
  const auto index_of = [&](ir::Value value) {
    const auto found = std::find(resources.begin(), resources.end(), value);
    REFRACT_CHECK(found != resources.end());
    return static_cast<uint32_t>(found - resources.begin());
  };
  for (const BufferSize& size : plan.buffer_sizes[module.entry_points[entry_point].function]) {
    if (size.parameter != parameter) continue;
    reflected.hidden_arguments.push_back({.kind = HiddenArgument::Kind::kBufferSize,
                                          .resource = index_of(size.buffer),
                                          .slot = slot});
    return;
  }
  reflected.resources[index_of(parameter)].slot = slot;
}

}  // namespace refract::text
