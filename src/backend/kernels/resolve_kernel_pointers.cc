#include "backend/kernels/resolve_kernel_pointers.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "backend/kernels/table_addresses.h"
#include "base/kernel_words.h"
#include "ir/rewrite.h"
#include "passes/pointers/resolve_pointers.h"

namespace refract::kernels {
namespace {

// Says why no kernel can be given device addresses, or returns "" if they can.
std::string_view WhyNoAddresses(const Options& options) {
  if (IsShaderText(options.target)) return "WGSL, HLSL and GLSL have none";
  if (options.pointers == PointerMode::kDescriptors) return "the options insist on descriptors";
  if (options.pointers == PointerMode::kAddresses || options.features.Has(Feature::kAddresses)) {
    return {};
  }
  return "the target device lacks the 'addresses' feature";
}

// Passes the kernel's buffers as u64 parameters, instead of through descriptors.
void UseAddresses(ir::Module& module, ir::EntryPoint& kernel) {
  module.interface.features.Add(Feature::kAddresses);
  ir::Function& function = module[kernel.function];
  std::map<ir::GlobalId, ir::InstId> casts;
  for (const ir::InstId inst : function.Insts(ir::Function::body())) {
    if (function.op(inst) != Op::kPointerCast) continue;
    const ir::GlobalId global = function.operand(inst, 0).global();
    if (global && module[global].binding) casts[global] = inst;
  }
  function.parameters.clear();
  for (ir::Argument& argument : kernel.arguments) {
    if (argument.value.inst()) function.parameters.push_back(argument.value.inst());
    const ir::GlobalId buffer = argument.value.global();
    if (!casts.contains(buffer)) continue;
    argument.value = function.AddParameter(ir::kU64, module[buffer].name);
    argument.slot = {};
    function.Rewrite(casts[buffer], Op::kIntegerToPointer, {argument.value});
  }
}

}  // namespace

void ResolveKernelPointers(ir::Module& module, const Options& options) {
  const std::string_view obstacle = WhyNoAddresses(options);
  const bool insists = options.pointers == PointerMode::kAddresses && obstacle.empty();
  const bool has_disjoint_buffers =
      std::ranges::count(options.opencl_options, "-cl-disjoint-buffers") != 0;
  std::vector<bool> uses_addresses(module.entry_points.size(), insists);
  if (insists) {
    for (ir::EntryPoint& kernel : module.entry_points) UseAddresses(module, kernel);
  }
  for (bool moved = true; moved;) {
    ir::Prune(module);
    passes::PointerResolver resolver(module, {.features = options.features,
                                              .has_device_addresses = obstacle.empty(),
                                              .has_disjoint_buffers = has_disjoint_buffers,
                                              .can_rebind_buffers = !IsShaderText(options.target)});
    const passes::AddressNeeds needs = resolver.FindAddressNeeds();
    moved = !needs.tables.empty();
    for (size_t i = 0; i < uses_addresses.size(); ++i) {
      const std::optional<passes::AddressNeeds::Cause>& cause = needs.kernels[i];
      if (!cause || uses_addresses[i]) continue;
      if (!obstacle.empty()) {
        Refuse(DiagnosticCode::kNeedsAddresses, cause->span, cause->reason,
               "; that needs device addresses, but ", obstacle);
      }
      UseAddresses(module, module.entry_points[i]);
      uses_addresses[i] = true;
      moved = true;
    }
    if (!needs.tables.empty()) GiveTablesAddresses(module, needs.tables);
    if (!moved) resolver.Rewrite();
  }
}

}  // namespace refract::kernels
