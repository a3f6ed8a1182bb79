#include "backend/msl/passes/check_platform_limits.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "backend/common/bindings.h"
#include "backend/msl/arguments.h"
#include "backend/msl/platform.h"
#include "ir/analysis.h"

namespace refract::msl {
namespace {

class EntryPointChecker {
 public:
  EntryPointChecker(const ir::Module& module, const ir::EntryPoint& entry, MetalPlatform platform)
      : module_(module), entry_(entry), limits_(LimitsOf(platform)) {}

  void CheckArguments() const {
    uint64_t constant_buffers = entry_.blocks.size();
    uint64_t texture_slots = 0;
    uint64_t grouped_samplers = 0;
    for (const ir::Argument& argument : entry_.arguments) {
      const ir::Type type = TypeOf(module_, entry_, argument);
      const Slot slot = argument.slot;
      if (slot.kind == Slot::Kind::kTexture) {
        texture_slots =
            std::max<uint64_t>(texture_slots, slot.index + SlotCount(module_, argument, slot.kind));
      } else if (IsImmediate(module_, argument.value) ||
                 (slot.kind == Slot::Kind::kBuffer && type.space != Space::kStorage)) {
        ++constant_buffers;
      }
      if (type.is_handle() && type.kind != ir::TypeKind::kTexture &&
          slot.kind != Slot::Kind::kSampler)
        grouped_samplers += std::max(ArraySizeOf(module_, argument.value), 1U);
    }
    Require(constant_buffers, limits_.constant_buffers, "buffers in the constant space");
    Require(texture_slots, limits_.textures, "texture slots");
    Require(grouped_samplers, limits_.grouped_samplers, "samplers in argument buffers");
  }

  void CheckThreadgroupSize() const {
    const auto size = module_.WorkgroupSizeOf(entry_);
    if (!size) return;
    // The first test keeps the product from overflowing.
    Require(std::ranges::max(*size), kMaxThreadsInThreadgroup, "threads along one axis");
    Require(uint64_t{(*size)[0]} * (*size)[1] * (*size)[2], kMaxThreadsInThreadgroup,
            "threads in a threadgroup");
  }

  void CheckVariables(std::span<const ir::GlobalId> globals) const {
    uint64_t threadgroup_bytes = 0;
    uint64_t inputs = 0;
    uint64_t input_lanes = 0;
    for (const ir::GlobalId id : globals) {
      const ir::Type pointer = module_.types[module_[id].type];
      if (pointer.space == Space::kWorkgroup) {
        threadgroup_bytes += module_.types.Stride(pointer.element);
      } else if (pointer.space == Space::kInput && entry_.stage == Stage::kFragment) {
        ++inputs;
        input_lanes += module_.types[pointer.element].lanes();
      }
    }
    Require(threadgroup_bytes, kMaxThreadgroupBytes, "bytes of threadgroup memory");
    Require(inputs, limits_.fragment_inputs, "inputs");
    Require(input_lanes, kMaxFragmentInputLanes, "components of inputs");
  }

 private:
  void Require(uint64_t count, uint32_t limit, std::string_view what) const {
    if (count <= limit) return;
    Refuse(DiagnosticCode::kLimit, module_[entry_.function].span, "this entry point needs ", count,
           ' ', what, ", and ", limits_.name, " allows ", limit);
  }

  const ir::Module& module_;
  const ir::EntryPoint& entry_;
  PlatformLimits limits_;
};

}  // namespace

void CheckPlatformLimits(ir::Module& module, const Options& options) {
  if (options.metal_platform == MetalPlatform::kUnnamed) return;
  const std::vector<ir::CallGraph::Uses> uses = ir::CallGraph(module).OfEntryPoints();
  for (size_t index = 0; index < uses.size(); ++index) {
    const EntryPointChecker checker(module, module.entry_points[index], options.metal_platform);
    checker.CheckArguments();
    checker.CheckThreadgroupSize();
    checker.CheckVariables(uses[index].globals);
  }
}

}  // namespace refract::msl
