#include "runtime/webgpu/program.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "runtime/capacity.h"
#include "runtime/webgpu/bindings.h"
#include "runtime/webgpu/wgpu_dialect.h"

namespace refract::runtime::webgpu {
namespace {

bool HoldsHalves(const Reflection& reflection, uint32_t index) {
  const DataType& type = reflection.types[index];
  return type.scalar == ScalarType::kF16 ||
         std::ranges::any_of(type.members, [&](const DataType::Member& member) {
           return HoldsHalves(reflection, member.type);
         });
}

Owned CreateModule(const Context& context, const std::string& code, const Reflection& reflection) {
  for (const EntryPoint& entry_point : reflection.entry_points) {
    for (const Resource& resource : entry_point.resources) {
      if (resource.slot.kind != Slot::Kind::kPushConstant ||
          !HoldsHalves(reflection, resource.type))
        continue;
      throw Unsupported("wgpu lacks f16 in immediate data");
    }
  }
  const WgslSource source = {.code = Text(code)};
  return context.Create(context.api.DeviceCreateShaderModule, context.api.ShaderModuleRelease,
                        {.extension = &source});
}

}  // namespace

WgslProgram::WgslProgram(const Context& context, const std::string& code, Reflection reflection)
    : context_(context),
      reflection_(std::move(reflection)),
      module_(CreateModule(context, AdaptToWgpu(context, code), reflection_)) {}

void WgslProgram::Dispatch(size_t entry_point, const Launch& launch) {
  const Api& api = context_.api;
  const Extent& count = launch.workgroup_count;
  RequireAtMost(std::ranges::max(count), context_.limits().workgroup_count,
                "workgroups along an axis");
  Bindings bindings(context_);
  bindings.Add(*this, entry_point, launch, kComputeStage);
  Handle layout = bindings.Finish();

  const std::scoped_lock lock(mutex_);
  const std::string key = Concat(entry_point, ':', bindings.Signature());
  if (!pipelines_.contains(key)) {
    const std::vector<ConstantEntry> constants = bindings.Constants();
    ShaderStage stage = StageOf(entry_point);
    stage.constants = ListOf(constants);
    pipelines_.emplace(key,
                       context_.Create(api.DeviceCreateComputePipeline, api.ComputePipelineRelease,
                                       {.layout = layout, .stage = stage}));
  }
  context_.Run([&](Handle encoder) {
    const Owned pass(api.CommandEncoderBeginComputePass(encoder, nullptr),
                     api.ComputePassEncoderRelease);
    api.ComputePassEncoderSetPipeline(pass.get(), pipelines_.at(key).get());
    bindings.BindForCompute(pass.get());
    api.ComputePassEncoderDispatchWorkgroups(pass.get(), count[0], count[1], count[2]);
    api.ComputePassEncoderEnd(pass.get());
  });
}

}  // namespace refract::runtime::webgpu
