#include "icd/kernel.h"

#include <CL/cl_ext.h>

#include <algorithm>
#include <array>
#include <utility>

#include "icd/context.h"
#include "icd/device.h"
#include "icd/entry.h"
#include "runtime/slots.h"

namespace refract::icd {
namespace {

Ref<Kernel> CreateKernel(const Ref<Program>& program, const char* name) {
  Require(name != nullptr, CL_INVALID_VALUE, "the kernel's name is null");
  return std::make_shared<Kernel>(program, name);
}

void CreateKernelsInProgram(const Ref<Program>& program, cl_uint capacity, cl_kernel* handles,
                            cl_uint* count) {
  const std::shared_ptr<Executable> executable = program->RequireExecutable();
  const std::vector<EntryPoint>& kernels = executable->reflection().entry_points;
  if (handles != nullptr) {
    Require(capacity >= kernels.size(), CL_INVALID_VALUE, "there are ", kernels.size(),
            " kernels, and room for ", capacity);
    std::ranges::transform(kernels, handles, [&](const EntryPoint& kernel) {
      return Publish(std::make_shared<Kernel>(program, kernel.name));
    });
  }
  if (count != nullptr) *count = kernels.size();
}

Ref<Kernel> CloneKernel(const Ref<Kernel>& original) {
  auto clone = std::make_shared<Kernel>(original->program(), original->entry_point().name);
  size_t index = 0;
  for (Kernel::Argument& argument : original->arguments()) {
    clone->SetArgument(index++, std::move(argument));
  }
  return clone;
}

Info GetKernelInfo(const Ref<Kernel>& kernel, cl_kernel_info name) {
  const EntryPoint& entry_point = kernel->entry_point();
  switch (name) {
    case CL_KERNEL_REFERENCE_COUNT:
      return Value<cl_uint>(kernel->reference_count());
    case CL_KERNEL_CONTEXT:
      return HandleValue(kernel->context());
    case CL_KERNEL_PROGRAM:
      return HandleValue(kernel->program());
    case CL_KERNEL_FUNCTION_NAME:
      return Text(entry_point.name);
    case CL_KERNEL_NUM_ARGS:
      return Value<cl_uint>(entry_point.resources.size());
    case CL_KERNEL_ATTRIBUTES:
      return Text(kernel->program()->given_binary() ? "" : entry_point.attributes);
    default:
      UnknownQuery(name);
  }
}

Info GetKernelWorkGroupInfo(const Ref<Kernel>& kernel, cl_device_id handle,
                            cl_kernel_work_group_info name) {
  const Ref<Device> device = handle != nullptr ? Lookup<Device>(handle) : TheDevice();
  const auto [x, y, z] = kernel->entry_point().workgroup_size.value_or(runtime::Extent{0, 0, 0});
  switch (name) {
    case CL_KERNEL_WORK_GROUP_SIZE:
      return Value<size_t>(kernel->LargestGroup());
    case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
      return List<size_t>({x, y, z});
    case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
      return Value<size_t>(device->info().subgroup_size);
    case CL_KERNEL_LOCAL_MEM_SIZE:
      return Value<cl_ulong>(kernel->LocalMemory());
    case CL_KERNEL_PRIVATE_MEM_SIZE:
    case CL_KERNEL_SPILL_MEM_SIZE_INTEL:
      return Value<cl_ulong>(0);  // No driver reports these.
    default:
      UnknownQuery(name);
  }
}

Info GetKernelArgInfo(const Ref<Kernel>& kernel, cl_uint index, cl_kernel_arg_info name) {
  // These tables follow the order of ParameterDeclaration's enumerators.
  constexpr auto kSpaces =
      std::to_array<cl_uint>({CL_KERNEL_ARG_ADDRESS_PRIVATE, CL_KERNEL_ARG_ADDRESS_GLOBAL,
                              CL_KERNEL_ARG_ADDRESS_CONSTANT, CL_KERNEL_ARG_ADDRESS_LOCAL});
  constexpr auto kAccesses =
      std::to_array<cl_uint>({CL_KERNEL_ARG_ACCESS_NONE, CL_KERNEL_ARG_ACCESS_READ_ONLY,
                              CL_KERNEL_ARG_ACCESS_WRITE_ONLY, CL_KERNEL_ARG_ACCESS_READ_WRITE});
  const Resource& parameter = kernel->Parameter(index);
  const ParameterDeclaration& declared = parameter.declaration.value();
  switch (name) {
    case CL_KERNEL_ARG_NAME:
      return Text(parameter.name);
    case CL_KERNEL_ARG_TYPE_NAME:
      return Text(declared.type_name);
    case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
      return Value<cl_uint>(kSpaces[static_cast<size_t>(declared.space)]);
    case CL_KERNEL_ARG_ACCESS_QUALIFIER:
      return Value<cl_uint>(kAccesses[static_cast<size_t>(declared.access)]);
    case CL_KERNEL_ARG_TYPE_QUALIFIER:
      return Value<cl_bitfield>((declared.is_const ? CL_KERNEL_ARG_TYPE_CONST : 0) |
                                (declared.is_volatile ? CL_KERNEL_ARG_TYPE_VOLATILE : 0) |
                                (declared.is_restrict ? CL_KERNEL_ARG_TYPE_RESTRICT : 0));
    default:
      UnknownQuery(name);
  }
}

}  // namespace

Kernel::Kernel(const Ref<Program>& program, std::string_view name)
    : ContextObject(program->context()), program_(program), executable_(program->AttachKernel()) {
  const std::vector<EntryPoint>& kernels = executable_->reflection().entry_points;
  index_ = std::ranges::find(kernels, name, &EntryPoint::name) - kernels.begin();
  if (index_ == kernels.size()) {
    program->DetachKernel();
    Fail(CL_INVALID_KERNEL_NAME, "the program has no kernel named '", name, "'");
  }
  arguments_.resize(entry_point().resources.size());
}

Kernel::~Kernel() { program_->DetachKernel(); }

const Resource& Kernel::Parameter(cl_uint index) const {
  const std::vector<Resource>& parameters = entry_point().resources;
  Require(index < parameters.size(), CL_INVALID_ARG_INDEX, "'", entry_point().name, "' has ",
          parameters.size(), " parameters, and so none numbered ", index);
  return parameters[index];
}

std::vector<Kernel::Argument> Kernel::arguments() const {
  const std::lock_guard lock(mutex_);
  return arguments_;
}

void Kernel::SetArgument(size_t index, Argument argument) {
  const std::lock_guard lock(mutex_);
  arguments_[index] = std::move(argument);
}

size_t Kernel::LocalMemory() const {
  std::vector<size_t> sizes;
  const std::lock_guard lock(mutex_);
  for (const Argument& argument : arguments_) {
    const auto* memory =
        std::get_if<runtime::WorkgroupMemory>(std::get_if<runtime::Argument>(&argument));
    if (memory != nullptr) sizes.push_back(memory->size);
  }
  return runtime::TotalWorkgroupMemory(entry_point(), sizes, TheDevice()->limits());
}

size_t Kernel::LargestGroup() const {
  const runtime::Limits& limits = TheDevice()->limits();
  const size_t lanes = SubgroupSizeToRequire(executable_->reflection(), entry_point());
  const size_t most = limits.workgroup_invocations;
  return lanes == 0 || limits.workgroup_subgroups == 0
             ? most
             : std::min(most, lanes * limits.workgroup_subgroups);
}

void AddKernelCalls(cl_icd_dispatch& table) {
  REFRACT_ENTRY(CreateKernel);
  REFRACT_ENTRY(CreateKernelsInProgram);
  REFRACT_ENTRY(CloneKernel);
  REFRACT_ENTRY_AS(RetainKernel, Retain<Kernel>);
  REFRACT_ENTRY_AS(ReleaseKernel, Release<Kernel>);
  REFRACT_ENTRY(GetKernelInfo);
  REFRACT_ENTRY(GetKernelWorkGroupInfo);
  REFRACT_ENTRY(GetKernelArgInfo);
}

}  // namespace refract::icd
