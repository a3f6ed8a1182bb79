#include "runtime/metal/program.h"

#include <algorithm>

#include "base/concat.h"
#include "runtime/metal/bindings.h"
#include "runtime/metal/buffer.h"
#include "runtime/metal/capabilities.h"

namespace refract::runtime::metal {
namespace {

using objc::Ref;

mtl::Size ToSize(const Extent& extent) { return {extent[0], extent[1], extent[2]}; }

Ref<mtl::CompileOptions> OptionsFor(const MslRequirements& needs) {
  auto options = mtl::New<mtl::CompileOptions>();
  Send(options, mtl::kSetLanguageVersion, ToLanguageVersion(needs.version));
  Send(options, mtl::kSetFastMathEnabled, !needs.safe_math);
  Send(options, mtl::kSetPreserveInvariance, needs.preserve_invariance);
  return options;
}

mtl::DataType DataTypeOf(ScalarType type) {
  if (type == ScalarType::kBool) return mtl::DataType::kBool;
  if (type == ScalarType::kF16) return mtl::DataType::kHalf;
  if (type == ScalarType::kF32) return mtl::DataType::kFloat;
  return type == ScalarType::kI32 ? mtl::DataType::kInt : mtl::DataType::kUInt;
}

// Metal wants a set of values, even an empty one, for any function that has function constants.
Ref<mtl::FunctionConstantValues> ConstantsOf(const Reflection& reflection) {
  if (std::ranges::none_of(reflection.overrides, &Override::is_kept)) return {};
  auto values = mtl::New<mtl::FunctionConstantValues>();
  for (const Override& kept : reflection.overrides) {
    if (!kept.is_kept || !kept.value) continue;
    Send(values, mtl::kSetConstantValue, &kept.bits, DataTypeOf(kept.type), kept.slot.index);
  }
  return values;
}

// A pipeline's limits can be lower than the device's, as when it needs many registers. Metal checks
// them only when its validation is on, and otherwise may run nothing without saying so.
void RequireLaunchFits(const Limits& limits, mtl::ComputePipelineState* pipeline,
                       const EntryPoint& kernel, const Extent& size, const Bindings& bindings) {
  const auto require = [&](uint64_t count, uint64_t limit, std::string_view what) {
    if (count > limit) RequireAtMost(count, limit, Concat(what, " for '", kernel.name, '\''));
  };
  for (size_t axis = 0; axis < size.size(); ++axis) {
    require(size[axis], limits.workgroup_size[axis], "threads along one axis of a threadgroup");
  }
  require(uint64_t{size[0]} * size[1] * size[2],
          Send(pipeline, mtl::kMaxTotalThreadsPerThreadgroup), "threads in a threadgroup");
  require(Send(pipeline, mtl::kStaticThreadgroupMemoryLength) + bindings.threadgroup_memory(),
          limits.workgroup_memory, "bytes of threadgroup memory");
  const mtl::UInteger width = Send(pipeline, mtl::kThreadExecutionWidth);
  if (kernel.subgroup_size != 0 && kernel.subgroup_size != width) {
    throw Unsupported(Concat("Metal runs '", kernel.name, "' in subgroups of ", width, ", not ",
                             kernel.subgroup_size));
  }
}

}  // namespace

MslProgram::MslProgram(Context& context, const std::string& code, const Reflection& reflection)
    : context_(context),
      entry_points_(reflection.entry_points),
      follows_addresses_(reflection.features.Has(Feature::kAddresses)),
      pipelines_(entry_points_.size()) {
  const objc::AutoreleasePool pool;
  if (reflection.msl.argument_buffers) RequireArgumentBuffers(context.device());
  constants_ = ConstantsOf(reflection);
  // Warnings set the error too, so only a null library means failure.
  mtl::Error* error = nullptr;
  library_ = Send(context.device(), mtl::kNewLibrary, mtl::ToString(code),
                  OptionsFor(reflection.msl), &error);
  if (library_ == nullptr) {
    throw DriverError(Concat("Metal could not compile the MSL:\n", mtl::Explain(error)));
  }
}

void MslProgram::Dispatch(size_t entry_point, const Launch& launch) {
  const objc::AutoreleasePool pool;
  const EntryPoint& kernel = entry_points_.at(entry_point);
  mtl::ComputePipelineState* pipeline = PipelineFor(entry_point);
  const Bindings bindings(context_, kernel, launch);
  RequireLaunchFits(context_.info().limits, pipeline, kernel, launch.workgroup_size, bindings);
  if (std::ranges::min(launch.workgroup_count) == 0) return;  // Metal refuses an empty grid.

  context_.stream().Record(Concat("a launch of '", kernel.name, '\''), [&](const Batch& batch) {
    const Encoder encoder(Send(batch.commands, mtl::kComputeCommandEncoder));
    Send(encoder, mtl::kSetComputePipelineState, pipeline);
    bindings.Encode(batch, encoder);
    if (follows_addresses_) {
      context_.ForEachBuffer([&](DeviceBuffer& buffer) {
        Send(encoder, mtl::kUseResource, batch.Keep(buffer.UseIn(batch)),
             mtl::ResourceUsage::kRead | mtl::ResourceUsage::kWrite);
      });
    }
    Send(encoder, mtl::kDispatchThreadgroups, ToSize(launch.workgroup_count),
         ToSize(launch.workgroup_size));
  });
}

Ref<mtl::Function> MslProgram::CreateFunction(const EntryPoint& entry_point) const {
  mtl::String* name = mtl::ToString(entry_point.target_name);
  mtl::Error* error = nullptr;
  Ref<mtl::Function> function = constants_ == nullptr ? Send(library_, mtl::kNewFunction, name)
                                                      : Send(library_, mtl::kNewSpecializedFunction,
                                                             name, constants_, &error);
  if (function != nullptr) return function;
  if (error != nullptr) {
    throw DriverError(Concat("Metal could not specialize '", entry_point.target_name, "':\n",
                             mtl::Explain(error)));
  }
  throw DriverError(Concat("the MSL has no function named '", entry_point.target_name, '\''));
}

mtl::ComputePipelineState* MslProgram::PipelineFor(size_t index) {
  const std::scoped_lock lock(pipelines_mutex_);
  Ref<mtl::ComputePipelineState>& pipeline = pipelines_[index];
  if (pipeline != nullptr) return pipeline;
  const EntryPoint& kernel = entry_points_[index];
  mtl::Error* error = nullptr;
  pipeline = Send(context_.device(), mtl::kNewComputePipelineState, CreateFunction(kernel), &error);
  if (pipeline != nullptr) return pipeline;
  throw DriverError(
      Concat("Metal could not make a pipeline for '", kernel.name, "':\n", mtl::Explain(error)));
}

}  // namespace refract::runtime::metal
