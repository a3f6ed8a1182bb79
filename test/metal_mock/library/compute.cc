// Compute pipelines and dispatches.

#include <algorithm>
#include <cstdint>
#include <variant>
#include <vector>

#include "metal_mock/library/commands.h"
#include "metal_mock/library/device.h"
#include "metal_mock/library/functions.h"

namespace metal_mock {
namespace {

struct ComputePipelineState : Object {
  using Api = mtl::ComputePipelineState;
  Shared<Function> function;
  UInteger max_threads = 0;
  UInteger static_memory = 0;  // The mock does not measure this, but a quirk can set it.
  UInteger simd_width = 0;
};

struct ComputeCommandEncoder : CommandEncoder {
  using Api = mtl::ComputeCommandEncoder;
  Shared<ComputePipelineState> pipeline;
  ArgumentTables tables;
};

Shared<ComputePipelineState> MakePipeline(const Shared<Function>& function) {
  Require(function->stage == refract::Stage::kCompute, '\'', function->name, "' is not a kernel");
  Require(!function->needs_constants, "the function has constants, so it must be specialized");
  const bool is_small = HasQuirk("small");
  auto pipeline = std::make_shared<ComputePipelineState>();
  pipeline->function = function;
  pipeline->max_threads =
      std::min<UInteger>(function->max_threads.value_or(kMaxThreads), is_small ? 64 : kMaxThreads);
  pipeline->static_memory = is_small ? kMaxThreadgroupMemory - 1024 : 0;
  pipeline->simd_width = is_small ? 16 : 32;
  return pipeline;
}

runtime::Extent ToExtent(mtl::Size size) {
  Require(std::min({size.width, size.height, size.depth}) > 0, "a size is 0");
  Require(std::max({size.width, size.height, size.depth}) <= UINT32_MAX, "a size is too large");
  return {static_cast<uint32_t>(size.width), static_cast<uint32_t>(size.height),
          static_cast<uint32_t>(size.depth)};
}

void Dispatch(const ComputeCommandEncoder& encoder, mtl::Size groups, mtl::Size threads) {
  Require(encoder.pipeline != nullptr, "no pipeline is set");
  const ComputePipelineState& pipeline = *encoder.pipeline;
  const runtime::Launch launch = {.workgroup_count = ToExtent(groups),
                                  .workgroup_size = ToExtent(threads),
                                  .arguments = encoder.tables.ArgumentsFor(*pipeline.function)};
  Require(threads.width <= kMaxThreadgroup.width && threads.height <= kMaxThreadgroup.height &&
              threads.depth <= kMaxThreadgroup.depth &&
              threads.width * threads.height * threads.depth <= pipeline.max_threads,
          "the threadgroup has too many threads");
  UInteger memory = pipeline.static_memory;
  for (const runtime::Argument& argument : launch.arguments) {
    if (const auto* part = std::get_if<runtime::WorkgroupMemory>(&argument)) memory += part->size;
  }
  Require(memory <= kMaxThreadgroupMemory, "the threadgroup has too much memory");

  encoder.Add({[launch, function = pipeline.function, kept_alive = encoder.tables] {
                 function->program->Dispatch(function->entry_point, launch);
               },
               encoder.tables.Buffers(), encoder.tables.UsedResources()});
}

}  // namespace

void DefineCompute() {
  Define("newComputePipelineStateWithFunction:error:",
         [](Device&, const Shared<Function>& function, mtl::Error** error) {
           return HasQuirk("pipeline_error") ? Report(error, "the mock refuses the pipeline")
                                             : MakePipeline(function);
         });
  DefineGetter<&ComputePipelineState::max_threads>("maxTotalThreadsPerThreadgroup");
  DefineGetter<&ComputePipelineState::static_memory>("staticThreadgroupMemoryLength");
  DefineGetter<&ComputePipelineState::simd_width>("threadExecutionWidth");

  Define("computeCommandEncoder",
         [](CommandBuffer& self) { return OpenEncoder<ComputeCommandEncoder>(self); });
  DefineSetter<&ComputeCommandEncoder::pipeline>("setComputePipelineState:");
  DefineArgumentSetters<&ComputeCommandEncoder::tables>("set");
  Define("setThreadgroupMemoryLength:atIndex:",
         [](ComputeCommandEncoder& self, UInteger length, UInteger index) {
           self.RequireOpen();
           self.tables.SetThreadgroupMemory(length, index);
         });
  Define("useResource:usage:", [](ComputeCommandEncoder& self, const Shared<Resource>& resource,
                                  mtl::ResourceUsage usage) {
    self.RequireOpen();
    self.tables.UseResource(resource, usage);
  });
  Define("dispatchThreadgroups:threadsPerThreadgroup:",
         [](ComputeCommandEncoder& self, mtl::Size groups, mtl::Size threads) {
           Dispatch(self, groups, threads);
         });
}

}  // namespace metal_mock
