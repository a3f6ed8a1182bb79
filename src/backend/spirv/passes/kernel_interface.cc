#include "backend/spirv/passes/kernel_interface.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "backend/spirv/passes/gather_constant_tables.h"
#include "backend/spirv/passes/kernel_launch.h"
#include "backend/spirv/passes/kernel_values.h"
#include "backend/spirv/passes/pass_tables_by_address.h"
#include "base/concat.h"
#include "ir/analysis.h"
#include "ir/rewrite.h"
#include "passes/legalize/emulate_int64.h"
#include "passes/legalize/widen_narrow_integers.h"
#include "passes/optimize/fold_constants.h"
#include "passes/optimize/narrow_integers.h"
#include "passes/optimize/promote_locals.h"
#include "passes/optimize/remove_dead_code.h"
#include "passes/pointers/resolve_pointers.h"

namespace refract::spirv {
namespace {

using ir::GlobalId;
using ir::InstId;
using ir::Op;
using ir::Space;
using ir::TypeId;
using ir::Value;

// A host rounds the size of a local pointer's memory up to this.
constexpr uint32_t kLocalBytesUnit = 128;

// Whether the module has an OpenCL kernel, or uses an op that only a kernel can.
bool HasKernels(const ir::Module& module) {
  const auto is_kernel = [&](const ir::EntryPoint& entry) {
    return entry.stage == Stage::kCompute &&
           (entry.is_kernel || !module[entry.function].parameters.empty() ||
            !entry.workgroup_size[0]);
  };
  const auto asks_of_launch = [&](ir::FunctionId id) { return module[id].MayUse(kLaunchOps); };
  return std::ranges::any_of(module.entry_points, is_kernel) ||
         std::ranges::any_of(module.functions, asks_of_launch);
}

void Simplify(ir::Module& module) {
  REFRACT_RUN_PASS(passes::PromoteLocals, module);
  REFRACT_RUN_PASS(passes::FoldConstants, module);
  REFRACT_RUN_PASS(passes::RemoveDeadCode, module);
  ir::Prune(module);
}

// Returns the first binding that no kernel uses. A kernel has one binding per parameter, and one
// more for the values that do not fit in the push constants.
uint32_t FirstFreeBinding(const Interface& interface) {
  size_t most = 0;
  for (const std::vector<Value>& resources : interface.resources)
    most = std::max(most, resources.size());
  return static_cast<uint32_t>(most) + 1;
}

// Moves one kernel's parameters to where Vulkan can pass them.
class Kernel {
 public:
  Kernel(ir::Module& module, const ir::EntryPoint& entry, EntryPoint& described)
      : module_(module), entry_(entry), described_(described) {}

  // Buffers, local memory, images and samplers become globals.
  void BindMemory();
  // Passes the buffers as device addresses instead of through descriptors.
  void UseAddresses();
  bool uses_addresses() const { return uses_addresses_; }
  // Passes the remaining parameters by value, with the hidden arguments that the kernel needs.
  void BindValues(std::span<const GlobalId> reached, std::span<const LaunchVariable> launch,
                  std::span<const passes::BufferIdentity> identities);

 private:
  size_t named_count() const { return globals_.size() - entry_.hidden_parameters.size(); }
  Value BindParameter(ir::Builder& builder, InstId parameter, uint32_t index);
  TypeId LocalArray(TypeId element, uint32_t index);

  ir::Module& module_;
  const ir::EntryPoint& entry_;
  EntryPoint& described_;
  std::vector<GlobalId> globals_;  // For each parameter; none if it is passed by value.
  std::vector<Value> values_;      // For each parameter, what the kernel's code reads.
  bool uses_addresses_ = false;
  uint32_t next_specialization_id_ = kFirstFreeSpecializationId;
};

void Kernel::BindMemory() {
  ir::Function& function = module_[entry_.function];
  ir::Builder builder(module_, function);
  builder.MoveToStart(ir::Function::body());
  const std::vector<InstId> parameters = std::exchange(function.parameters, {});
  globals_.resize(parameters.size());
  values_.assign(parameters.begin(), parameters.end());
  for (uint32_t i = 0; i < parameters.size(); ++i) {
    builder.SetSpan(function.span_of(parameters[i]));
    if (described_.resources[i].kind == Resource::Kind::kValue) {
      function.parameters.push_back(parameters[i]);
    } else {
      values_[i] = BindParameter(builder, parameters[i], i);
      function.Replace(parameters[i], values_[i]);
    }
  }
}

void Kernel::UseAddresses() {
  uses_addresses_ = true;
  ir::Function& function = module_[entry_.function];
  function.parameters.clear();
  for (size_t i = 0; i < values_.size(); ++i) {
    const Resource::Kind kind = described_.resources[i].kind;
    if (kind == Resource::Kind::kValue) function.parameters.push_back(values_[i].inst());
    if (kind != Resource::Kind::kStorageBuffer) continue;
    const Value address = function.AddParameter(ir::kU64, module_[globals_[i]].name);
    function.Rewrite(values_[i].inst(), Op::kIntegerToPointer, {address});
    globals_[i] = {};
  }
}

Value Kernel::BindParameter(ir::Builder& builder, InstId parameter, uint32_t index) {
  ir::Types& types = module_.types;
  const TypeId id = builder.TypeOf(parameter);
  const ir::Type type = types[id];
  ir::Global global = {.name = builder.function().name_of(parameter),
                       .span = builder.span(),
                       .binding = Binding{.binding = index}};
  described_.resources[index].slot = {.kind = Slot::Kind::kDescriptor, .index = index};
  if (type.is_handle()) {
    // The only hidden texture is one of the source's images with another component type, and it
    // shares that image's descriptor.
    if (index >= named_count()) {
      global.binding->binding = entry_.hidden_parameters[index - named_count()].resource;
      described_.resources[index].slot = {};
    }
    global.type = types.Pointer(Space::kHandle, id, ir::Access::kRead);
    return builder.Load(globals_[index] = module_.AddGlobal(global));
  }

  const TypeId element = types[type.element].size == 0 ? ir::kU8 : type.element;
  if (type.space == Space::kWorkgroup) {
    global.type = types.Pointer(type.space, LocalArray(element, index));
    global.binding.reset();
  } else {
    // A kernel may cast const away, and write the same buffer through another argument.
    const auto access = type.space == Space::kConstant ? ir::Access::kRead : ir::Access::kReadWrite;
    global.type = types.Pointer(type.space, types.RuntimeArray(element), access);
    global.aliased = index < named_count();
    if (!global.aliased) global.role = entry_.hidden_parameters[index - named_count()].kind;
  }
  return builder.Emit(Op::kPointerCast, id, {globals_[index] = module_.AddGlobal(global)});
}

// The array behind a local pointer, whose size in bytes is a specialization constant.
TypeId Kernel::LocalArray(TypeId element, uint32_t index) {
  Resource& resource = described_.resources[index];
  resource.slot = {.kind = Slot::Kind::kSpecialization, .index = next_specialization_id_++};
  const Value bytes = AddSpecializationConstant(module_, Concat(resource.name, "_bytes"),
                                                resource.slot.index, kLocalBytesUnit);
  const uint32_t stride = module_.types.Stride(element);
  const Value padded = module_.Expression(Op::kAdd, ir::kU32, {bytes, module_.U32(stride - 1)}, {});
  const Value count = module_.Expression(Op::kDiv, ir::kU32, {padded, module_.U32(stride)}, {});
  return module_.types.OverrideSizedArray(element, count);
}

void Kernel::BindValues(std::span<const GlobalId> reached, std::span<const LaunchVariable> launch,
                        std::span<const passes::BufferIdentity> identities) {
  ir::Function& function = module_[entry_.function];
  std::vector<KernelValue> values;
  for (size_t i = 0; i < globals_.size(); ++i) {
    if (globals_[i]) continue;
    values.push_back({function.parameters[values.size()], &described_.resources[i].slot});
  }

  const auto parameter_count = std::ssize(values);

  std::vector<HiddenArgument>& hidden = described_.hidden_arguments;
  // `values` holds pointers into it.
  hidden.reserve(hidden.size() + launch.size() + globals_.size());
  const auto add_hidden = [&](GlobalId variable, HiddenArgument argument) {
    if (!std::binary_search(reached.begin(), reached.end(), variable)) return;
    values.push_back({variable, &hidden.emplace_back(argument).slot});
  };
  for (const auto [kind, variable] : launch) add_hidden(variable, {.kind = kind});
  for (uint32_t i = 0; i < globals_.size(); ++i) {
    const auto found = std::ranges::find(identities, globals_[i], &passes::BufferIdentity::buffer);
    if (found == identities.end()) continue;
    add_hidden(found->variable, {.kind = HiddenArgument::Kind::kBufferIdentity, .resource = i});
  }
  // Hidden parameters go last, so that they do not change the offsets of the other values.
  const auto named_values =
      std::count(globals_.begin(), globals_.begin() + named_count(), GlobalId());
  std::rotate(values.begin() + named_values, values.begin() + parameter_count, values.end());
  PassByValue(module_, function, values, static_cast<uint32_t>(globals_.size()));
}

// Says why no kernel can be given device addresses, or returns "" if they can.
std::string_view WhyNoAddresses(const Options& options) {
  if (options.pointers == PointerMode::kDescriptors) return "the options insist on descriptors";
  if (options.pointers == PointerMode::kAddresses || options.features.Has(Feature::kAddresses)) {
    return {};
  }
  return "the target device lacks the 'addresses' feature";
}

// Gives device addresses to the kernels and tables that need them, and then resolves the pointers.
// A table that moves can make a further kernel need addresses, so this repeats until nothing moves.
void ResolvePointers(ir::Module& module, const Options& options, std::span<Kernel> kernels,
                     ir::GlobalId constant_data_address, Reflection& reflection,
                     std::vector<passes::BufferIdentity>& identities) {
  const std::string_view obstacle = WhyNoAddresses(options);
  for (bool moved = true; moved;) {
    ir::Prune(module);
    passes::PointerResolver resolver(
        module, {.features = options.features, .has_device_addresses = obstacle.empty()});
    const passes::AddressNeeds needs = resolver.FindAddressNeeds();
    moved = !needs.tables.empty();
    for (size_t i = 0; i < kernels.size(); ++i) {
      const std::optional<passes::AddressNeeds::Cause>& cause = needs.kernels[i];
      if (!cause || kernels[i].uses_addresses()) continue;
      if (!obstacle.empty()) {
        Refuse(DiagnosticCode::kNeedsAddresses, cause->span, cause->reason,
               "; that needs device addresses, but ", obstacle);
      }
      kernels[i].UseAddresses();
      moved = true;
    }
    if (!needs.tables.empty()) {
      PassTablesByAddress(module, needs.tables, constant_data_address, reflection);
    }
    if (!moved) identities = resolver.Rewrite();
  }
}

}  // namespace

void LowerKernels(ir::Module& module, const Options& options, Interface& interface) {
  if (!HasKernels(module)) return;
  Reflection& reflection = interface.reflection;
  FixWorkgroupSize(module, reflection);
  std::vector<LaunchVariable> launch = ReadLaunchFromVariables(module, options.split_launches);
  const ir::GlobalId constant_data_address =
      AddLaunchVariable(module, launch, HiddenArgument::Kind::kConstantData,
                        "constant_data_address", module.types.Vector(ir::kU32, 2));
  Simplify(module);

  std::vector<Kernel> kernels;
  for (size_t i = 0; i < module.entry_points.size(); ++i) {
    kernels.emplace_back(module, module.entry_points[i], reflection.entry_points[i]).BindMemory();
    if (options.pointers == PointerMode::kAddresses) kernels.back().UseAddresses();
  }
  std::vector<passes::BufferIdentity> identities;
  REFRACT_RUN_PASS(ResolvePointers, module, options, kernels, constant_data_address, reflection,
                   identities);
  if (std::ranges::any_of(kernels, &Kernel::uses_addresses)) {
    reflection.features.Add(Feature::kAddresses);
  }
  REFRACT_RUN_PASS(passes::NarrowIntegers, module);
  Simplify(module);

  const std::vector<ir::CallGraph::Uses> uses = ir::CallGraph(module).OfEntryPoints();
  for (size_t i = 0; i < kernels.size(); ++i) {
    kernels[i].BindValues(uses[i].globals, launch, identities);
  }
  REFRACT_RUN_PASS(passes::WidenNarrowIntegers, module, options.features);
  if (!options.features.Has(Feature::kInt64)) REFRACT_RUN_PASS(passes::EmulateInt64, module);
  Simplify(module);
  REFRACT_RUN_PASS(GatherConstantTables, module, FirstFreeBinding(interface), reflection);
}

}  // namespace refract::spirv
