#include "backend/kernels/lay_out_arguments.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "backend/kernels/assign_descriptors.h"
#include "base/concat.h"
#include "base/kernel_words.h"
#include "base/numbers.h"
#include "ir/builder.h"
#include "passes/pointers/analysis/plain_types.h"
#include "passes/pointers/rewrite/word_memory.h"

namespace refract::kernels {
namespace {

// The size that every Vulkan device supports.
constexpr uint32_t kPushConstantBytes = 128;
// Code may read a uniform buffer in whole rows of this size.
constexpr uint32_t kUniformRowBytes = 16;

// A member of a block is read into a destination: a parameter to replace, or a private variable to
// set. This returns the type of the value that the destination takes.
TypeId ValueTypeOf(const ir::Builder& builder, Value destination) {
  return destination.global() ? builder.TypeInfo(destination).element : builder.TypeOf(destination);
}

void Read(ir::Builder& builder, Value member, Value destination) {
  const TypeId type = ValueTypeOf(builder, destination);
  const Value value = builder.TypeInfo(member).element == type
                          ? builder.Load(member)
                          : passes::pointers::WordMemory(builder, member).Load(type, {}, 4);
  if (destination.global()) {
    builder.Store(destination, value);
  } else {
    builder.function().Replace(destination.inst(), value);
  }
}

// Makes a block at `slot`, of the arguments that have no slot yet and that fit.
void PassInBlock(ir::Builder& builder, ir::EntryPoint& kernel, Slot slot, ir::Space space) {
  const bool is_buffer = space != ir::Space::kImmediate;
  ir::Module& module = builder.module();
  ir::Types& types = module.types;
  passes::pointers::PlainTypes types_without_features(module, {});
  std::vector<ir::Member> members;
  std::vector<Value> destinations;
  uint32_t size = 0;
  uint32_t alignment = space == ir::Space::kUniform ? kUniformRowBytes : 4;
  for (ir::Argument& argument : kernel.arguments) {
    if (argument.slot.kind != Slot::Kind::kNone || argument.role == ir::Role::kImageAlias) continue;
    const TypeId type = ValueTypeOf(builder, argument.value);
    // A type that might need a device feature, or break Vulkan's layout rules, is passed as words.
    const bool keeps_type = types_without_features.Suits(type, ir::Space::kStorage);
    const TypeId member = keeps_type ? type : passes::pointers::WordsFor(module, type);
    const uint32_t offset = RoundUp(size, std::max(types[type].alignment, 4U));
    // A host may copy a three-lane vector with its padding.
    const uint32_t end = offset + types.Stride(member);
    if (!is_buffer && end > kPushConstantBytes) continue;

    const ir::GlobalId variable = argument.value.global();
    const Name name =
        variable ? module[variable].name : builder.function().name_of(argument.value.inst());
    members.push_back({name, member, offset});
    destinations.push_back(std::exchange(argument.value, variable));
    argument.slot = {slot.kind, slot.set, slot.index, offset};
    size = end;
    alignment = std::max(alignment, types[member].alignment);
  }
  if (members.empty()) return;

  const Name name = module.names.Intern(
      Concat(module.names[builder.function().name],
             space == ir::Space::kStorage ? "_spilled_arguments" : "_arguments"));
  const TypeId type = types.DeclareStruct(name);
  types.DefineStruct(type, std::move(members), RoundUp(size, alignment), alignment);
  kernel.blocks.push_back({type, slot});

  const ir::GlobalId block =
      module.AddGlobal({.name = name, .type = types.Pointer(space, type, ir::Access::kRead)});
  if (is_buffer) module[block].binding = {slot.set, slot.index};
  for (uint32_t i = 0; i < destinations.size(); ++i) {
    Read(builder, builder.AccessElement(block, i), destinations[i]);
  }
}

}  // namespace

void LayOutArguments(ir::Module& module, const Options& options) {
  AddReachedVariables(module);
  for (ir::EntryPoint& kernel : module.entry_points) {
    ir::Function& function = module[kernel.function];
    ir::Builder builder(module, function);
    builder.MoveToStart(ir::Function::body());
    builder.SetSpan(function.span);
    const Slot buffer = {.kind = Slot::Kind::kBlock, .index = BindingAfterParameters(kernel)};
    if (IsShaderText(options.target)) {
      PassInBlock(builder, kernel, buffer, ir::Space::kUniform);
    } else {
      PassInBlock(builder, kernel, {.kind = Slot::Kind::kPushConstant}, ir::Space::kImmediate);
      PassInBlock(builder, kernel, buffer, ir::Space::kStorage);
    }
    function.parameters.clear();
  }
}

}  // namespace refract::kernels
