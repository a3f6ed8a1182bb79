// Implements clEnqueueNDRangeKernel, which checks the sizes and copies the kernel's current
// arguments.

#include <algorithm>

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

runtime::Launch ShapeLaunch(const Triple& offset, const Triple& global, const Triple& group) {
  const runtime::Limits& limits = TheDevice()->limits();
  const size_t items = SaturatingProduct(SaturatingProduct(group[0], group[1]), group[2]);
  Require(items != 0 && items <= limits.workgroup_invocations, CL_INVALID_WORK_GROUP_SIZE,
          "a work-group has from 1 to ", limits.workgroup_invocations, " work-items, not ", items);
  runtime::Launch launch;
  for (size_t axis = 0; axis < 3; ++axis) {
    Require(group[axis] <= limits.workgroup_size[axis], CL_INVALID_WORK_ITEM_SIZE, "along axis ",
            axis, " a work-group has at most ", limits.workgroup_size[axis], " work-items");
    Require(global[axis] <= UINT32_MAX, CL_INVALID_GLOBAL_WORK_SIZE,
            "a global size must fit in 32 bits");
    Require(offset[axis] <= UINT32_MAX - global[axis], CL_INVALID_GLOBAL_OFFSET,
            "a global size plus its offset must fit in 32 bits");
    Require(global[axis] % group[axis] == 0, CL_INVALID_WORK_GROUP_SIZE, "the local size ",
            group[axis], " does not divide the global size ", global[axis]);
    launch.workgroup_count[axis] = global[axis] / group[axis];
    launch.workgroup_size[axis] = group[axis];
    launch.global_offset[axis] = offset[axis];
  }
  return launch;
}

// Gives the memory objects that the launch's arguments now point into.
std::vector<Ref<Memory>> BindArguments(const Kernel& kernel, runtime::Launch& launch) {
  std::vector<Ref<Memory>> objects;
  for (Kernel::Argument& argument : kernel.arguments()) {
    if (auto* ready = std::get_if<runtime::Argument>(&argument)) {
      launch.arguments.push_back(std::move(*ready));
      continue;
    }
    const auto* weak = std::get_if<std::weak_ptr<Memory>>(&argument);
    const Ref<Memory>& object = objects.emplace_back(weak != nullptr ? weak->lock() : nullptr);
    Require(object != nullptr, CL_INVALID_KERNEL_ARGS, "'",
            kernel.Parameter(launch.arguments.size()).name, "' of '", kernel.entry_point().name,
            weak != nullptr ? "' has been released" : "' has not been set");
    if (const auto* buffer = dynamic_cast<const Buffer*>(object.get())) {
      launch.arguments.emplace_back(buffer->range());
    } else {
      launch.arguments.emplace_back(&static_cast<const Image&>(*object).texture());
    }
  }
  return objects;
}

Command EnqueueNDRangeKernel(const Ref<Queue>& queue, const Ref<Kernel>& kernel, cl_uint dimensions,
                             const size_t* offset, const size_t* global_size, const size_t* local) {
  Require(dimensions >= 1 && dimensions <= 3, CL_INVALID_WORK_DIMENSION,
          "a launch has 1, 2 or 3 dimensions, not ", dimensions);
  const Triple global = Padded(global_size, dimensions, global_size != nullptr ? 1 : 0);
  runtime::Launch launch = ShapeLaunch(Padded(offset, dimensions, 0), global,
                                       GroupOf(*kernel, global, local, dimensions));
  launch.dimensions = dimensions;
  std::vector<Ref<Memory>> objects = BindArguments(*kernel, launch);
  const size_t local_memory = kernel->LocalMemory();
  const size_t limit = TheDevice()->limits().workgroup_memory;
  Require(local_memory <= limit, CL_OUT_OF_RESOURCES, "the launch needs ", local_memory,
          " bytes of local memory, and the device has ", limit);
  if (std::ranges::count(global, 0) != 0) return {queue, CL_COMMAND_NDRANGE_KERNEL};

  kernel->executable()->PrepareFor(kernel->index(), launch);
  return {queue, CL_COMMAND_NDRANGE_KERNEL,
          [executable = kernel->executable(), index = kernel->index(), launch = std::move(launch),
           objects = std::move(objects)]() mutable { executable->Run(index, std::move(launch)); }};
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
