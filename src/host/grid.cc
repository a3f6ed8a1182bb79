#include "host/grid.h"

#include <algorithm>
#include <bit>

#include "base/concat.h"
#include "host/errors.h"
#include "host/text.h"

namespace refract::host {
namespace {

using runtime::Extent;

// Every device runs workgroups of this size, whatever the kernel.
constexpr uint32_t kPreferredInvocations = 64;

std::string ToString(const Extent& extent) {
  return Concat(extent[0], ',', extent[1], ',', extent[2]);
}

Extent LargestDivisors(const Extent& global, const runtime::Limits& limits) {
  Extent size;
  // A workgroup smaller than this would need more workgroups than the device allows.
  const uint32_t least = (global[0] / limits.workgroup_count[0]) + 1;
  uint32_t room =
      std::min(std::max(kPreferredInvocations, std::bit_ceil(least)), limits.workgroup_invocations);
  for (size_t axis = 0; axis < size.size(); ++axis) {
    size[axis] = std::min(room, limits.workgroup_size[axis]);
    while (global[axis] % size[axis] != 0) --size[axis];
    room /= size[axis];
  }
  return size;
}

Extent WorkgroupSize(const Grid& grid, const EntryPoint& entry_point,
                     const runtime::Limits& limits) {
  const std::optional<Extent>& required = entry_point.workgroup_size;
  if (required && grid.local && *grid.local != *required) {
    throw UsageError(Concat('\'', entry_point.name, "' requires workgroups of ",
                            ToString(*required), ", not ", ToString(*grid.local)));
  }
  if (required) return *required;
  if (grid.local) return *grid.local;
  return grid.global ? LargestDivisors(*grid.global, limits) : Extent{1, 1, 1};
}

void RequireWithin(const Extent& extent, const Extent& limit, std::string_view what) {
  if (std::ranges::equal(extent, limit, std::ranges::less_equal())) return;
  throw runtime::Unsupported(Concat("a ", what, " of ", ToString(extent),
                                    " is past the device's limit of ", ToString(limit)));
}

}  // namespace

void Grid::Set(std::string_view key, std::string_view numbers) {
  std::optional<Extent>* field = key == "workgroups" ? &workgroups
                                 : key == "global"   ? &global
                                 : key == "local"    ? &local
                                 : key == "offset"   ? &offset
                                                     : nullptr;
  if (field == nullptr) {
    throw UsageError(
        Concat("unknown key '", key, "'; there are workgroups, global, local and offset"));
  }
  Extent& extent = field->emplace();
  extent.fill(field == &offset ? 0 : 1);
  const size_t count = std::ranges::count(numbers, ',') + 1;
  if (count > extent.size()) throw UsageError(Concat('\'', key, "' takes at most three numbers"));
  for (size_t axis = 0; axis < count; ++axis) {
    extent[axis] = ParseCount(TakeUntil(numbers, ','));
    if (extent[axis] == 0 && field != &offset) throw UsageError(Concat('\'', key, "' cannot be 0"));
  }
  dimensions = std::max<uint32_t>(dimensions, count);
  if (workgroups && global) throw UsageError("give either 'workgroups' or 'global', not both");
}

runtime::Launch PlanLaunch(const Grid& grid, const EntryPoint& entry_point,
                           const runtime::Limits& limits) {
  runtime::Launch launch = {.workgroup_count = grid.workgroups.value_or(Extent{1, 1, 1}),
                            .workgroup_size = WorkgroupSize(grid, entry_point, limits),
                            .global_offset = grid.offset.value_or(Extent{}),
                            .dimensions = grid.dimensions};
  const Extent& size = launch.workgroup_size;
  for (uint32_t axis = 0; axis < size.size(); ++axis) {
    if (size[axis] > 1) launch.dimensions = std::max(launch.dimensions, axis + 1);
    if (!grid.global) continue;
    if ((*grid.global)[axis] % size[axis] != 0) {
      throw UsageError(Concat("the global size ", ToString(*grid.global),
                              " is not a multiple of the workgroup size ", ToString(size)));
    }
    launch.workgroup_count[axis] = (*grid.global)[axis] / size[axis];
  }

  RequireWithin(launch.workgroup_count, limits.workgroup_count, "workgroup count");
  RequireWithin(size, limits.workgroup_size, "workgroup size");
  if (uint64_t{size[0]} * size[1] * size[2] > limits.workgroup_invocations) {
    throw runtime::Unsupported(Concat("a workgroup size of ", ToString(size),
                                      " is past the device's limit of ",
                                      limits.workgroup_invocations, " invocations"));
  }
  return launch;
}

}  // namespace refract::host
