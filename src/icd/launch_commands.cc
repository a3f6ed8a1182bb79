// Implements clEnqueueNDRangeKernel, which checks the sizes and copies the kernel's current
// arguments.

#include <algorithm>
#include <utility>

#include "icd/buffer.h"
#include "icd/device.h"
#include "icd/entry.h"
#include "icd/image.h"
#include "icd/kernel.h"
#include "icd/queue.h"

namespace refract::icd {
namespace {

// The most work-items that we put in a group, if the application leaves the choice to us.
constexpr size_t kPreferredGroup = 256;

Triple Padded(const size_t* values, cl_uint dimensions, size_t rest) {
  Triple padded = {rest, rest, rest};
  if (values != nullptr) std::copy_n(values, dimensions, padded.begin());
  return padded;
}

// For each axis in turn, chooses the largest divisor of the global size that keeps the group within
// its limits.
Triple ChooseGroup(const Triple& global, const runtime::Limits& limits) {
  Triple group;
  size_t room = std::min<size_t>(kPreferredGroup, limits.workgroup_invocations);
  for (size_t axis = 0; axis < 3; ++axis) {
    group[axis] = std::min<size_t>(room, limits.workgroup_size[axis]);
    while (global[axis] % group[axis] != 0) --group[axis];
    room /= group[axis];
  }
  return group;
}

Triple GroupOf(const Kernel& kernel, const Triple& global, const size_t* local,
               cl_uint dimensions) {
  const auto& required = kernel.entry_point().workgroup_size;
  if (!required) {
    return local != nullptr ? Padded(local, dimensions, 1)
                            : ChooseGroup(global, TheDevice()->limits());
  }
  const auto [x, y, z] = *required;
  const Triple group = {x, y, z};
  Require(local == nullptr || Padded(local, dimensions, 1) == group, CL_INVALID_WORK_GROUP_SIZE,
          "the kernel requires work-groups of ", x, " by ", y, " by ", z);
  return group;
}

// The launch's count leaves out the work-groups that are not whole.
runtime::Launch ShapeLaunch(const Kernel& kernel, const Triple& offset, const Triple& global,
                            const Triple& group) {
  const runtime::Limits& limits = TheDevice()->limits();
  const size_t items = SaturatingProduct(SaturatingProduct(group[0], group[1]), group[2]);
  Require(items != 0 && items <= kernel.LargestGroup(), CL_INVALID_WORK_GROUP_SIZE,
          "a work-group has from 1 to ", kernel.LargestGroup(), " work-items, not ", items);
  runtime::Launch launch;
  for (size_t axis = 0; axis < 3; ++axis) {
    Require(group[axis] <= limits.workgroup_size[axis], CL_INVALID_WORK_ITEM_SIZE, "along axis ",
            axis, " a work-group has at most ", limits.workgroup_size[axis], " work-items");
    Require(global[axis] <= UINT32_MAX, CL_INVALID_GLOBAL_WORK_SIZE,
            "a global size must fit in 32 bits");
    Require(offset[axis] <= UINT32_MAX - global[axis], CL_INVALID_GLOBAL_OFFSET,
            "a global size plus its offset must fit in 32 bits");
    launch.workgroup_count[axis] = global[axis] / group[axis];
    launch.workgroup_size[axis] = group[axis];
    launch.global_offset[axis] = offset[axis];
  }
  return launch;
}

// Along each axis that the local size does not divide, the last work-groups are smaller. A dispatch
// has one size of work-group, so there are up to eight parts.
std::vector<runtime::Launch> SplitIntoParts(runtime::Launch whole, const Triple& global) {
  whole.part = LaunchPart{.enqueued_size = whole.workgroup_size};
  std::ranges::copy(global, whole.part->global_size.begin());
  std::vector parts = {whole};
  for (size_t axis = 0; axis < 3; ++axis) {
    const uint32_t rest = global[axis] % whole.workgroup_size[axis];
    if (rest == 0) continue;
    for (runtime::Launch edge : std::vector(parts)) {
      edge.part->first_workgroup[axis] = std::exchange(edge.workgroup_count[axis], 1);
      edge.workgroup_size[axis] = rest;
      parts.push_back(std::move(edge));
    }
  }
  std::erase_if(parts, [](const runtime::Launch& part) {
    return std::ranges::count(part.workgroup_count, 0U) != 0;
  });
  return parts;
}

// What a launch's arguments point into.
struct Bound {
  std::vector<std::shared_ptr<void>> owners;
  std::vector<Image*> images;
  std::vector<Image*> written_images;
  bool has_inner_pointer = false;  // A descriptor could not reach the memory before that pointer.
};

Bound BindArguments(const Kernel& kernel, runtime::Launch& launch) {
  Bound bound;
  const size_t count = kernel.entry_point().resources.size();
  launch.arguments.reserve(count);
  bound.owners.reserve(count);
  for (Kernel::Argument& argument : kernel.arguments()) {
    const Resource& parameter = kernel.Parameter(launch.arguments.size());
    const auto require = [&](bool condition, const char* problem) {
      Require(condition, CL_INVALID_KERNEL_ARGS, "'", parameter.name, "' of '",
              kernel.entry_point().name, "' ", problem);
    };
    const auto keep = [&](const auto& weak) {
      const auto owner = weak.lock();
      require(owner != nullptr, "has been released");
      bound.owners.push_back(owner);
      return owner.get();
    };
    require(!std::holds_alternative<Kernel::Unset>(argument), "has not been set");
    if (auto* ready = std::get_if<runtime::Argument>(&argument)) {
      launch.arguments.push_back(std::move(*ready));
    } else if (const auto* pointer = std::get_if<Kernel::SharedPointer>(&argument)) {
      launch.arguments.emplace_back(keep(pointer->allocation)->RangeFrom(pointer->offset));
      bound.has_inner_pointer |= pointer->offset != 0;
    } else if (Memory* memory = keep(std::get<std::weak_ptr<Memory>>(argument));
               auto* image = dynamic_cast<Image*>(memory)) {
      launch.arguments.emplace_back(&image->texture());
      bound.images.push_back(image);
      if (parameter.kind == Resource::Kind::kStorageTexture) bound.written_images.push_back(image);
    } else {
      const runtime::BufferRange range = static_cast<const Buffer*>(memory)->range();
      launch.arguments.emplace_back(range);
      // A buffer over shared virtual memory can start anywhere.
      bound.has_inner_pointer |= range.offset % TheDevice()->BufferAlignment() != 0;
    }
  }
  return bound;
}

Command EnqueueNDRangeKernel(const Ref<Queue>& queue, const Ref<Kernel>& kernel, cl_uint dimensions,
                             const size_t* offset, const size_t* global_size, const size_t* local) {
  Require(dimensions >= 1 && dimensions <= 3, CL_INVALID_WORK_DIMENSION,
          "a launch has 1, 2 or 3 dimensions, not ", dimensions);
  Require(!NeedsAbsentSubgroupSize(kernel->entry_point()), CL_OUT_OF_RESOURCES,
          "the device has no sub-groups of size ", kernel->entry_point().subgroup_size);
  const Triple global = Padded(global_size, dimensions, global_size != nullptr ? 1 : 0);
  const Triple group = GroupOf(*kernel, global, local, dimensions);
  runtime::Launch launch = ShapeLaunch(*kernel, Padded(offset, dimensions, 0), global, group);
  launch.dimensions = dimensions;
  Bound bound = BindArguments(*kernel, launch);
  const size_t local_memory = kernel->LocalMemory();
  const size_t limit = TheDevice()->limits().workgroup_memory;
  Require(local_memory <= limit, CL_OUT_OF_RESOURCES, "the launch needs ", local_memory,
          " bytes of local memory, and the device has ", limit);
  if (std::ranges::count(global, 0) != 0) return {queue, CL_COMMAND_NDRANGE_KERNEL};

  const bool is_uniform = std::ranges::equal(
      global, group, [](size_t total, size_t size) { return total % size == 0; });
  const Variant variant = kernel->executable()->PrepareFor(
      kernel->index(), launch,
      {.uses_addresses = bound.has_inner_pointer, .is_in_parts = !is_uniform});
  std::vector<runtime::Launch> parts;
  if (is_uniform) {
    parts.push_back(std::move(launch));
  } else {
    parts = SplitIntoParts(std::move(launch), global);
  }
  return {queue, CL_COMMAND_NDRANGE_KERNEL,
          [executable = kernel->executable(), index = kernel->index(), variant,
           parts = std::move(parts), bound = std::move(bound)]() mutable {
            for (Image* image : bound.images) image->UpdateTexture();
            for (runtime::Launch& part : parts) executable->Run(variant, index, std::move(part));
            for (Image* image : bound.written_images) image->UpdateFromTexture();
          }};
}

Command EnqueueTask(const Ref<Queue>& queue, const Ref<Kernel>& kernel) {
  const size_t one = 1;
  Command command = EnqueueNDRangeKernel(queue, kernel, 1, nullptr, &one, &one);
  command.type = CL_COMMAND_TASK;
  return command;
}

}  // namespace

void AddLaunchCommands(cl_icd_dispatch& table) {
  REFRACT_ENTRY(EnqueueNDRangeKernel);
  REFRACT_ENTRY(EnqueueTask);
}

}  // namespace refract::icd
