#include "backend/spirv/passes/lay_out_arguments.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "backend/spirv/passes/assign_slots.h"
#include "base/concat.h"
#include "base/numbers.h"
#include "ir/builder.h"
#include "passes/pointers/analysis/plain_types.h"
#include "passes/pointers/rewrite/word_memory.h"

namespace refract::spirv {
namespace {

// The size that every Vulkan device supports.
constexpr uint32_t kPushConstantBytes = 128;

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

// Makes a block at `slot`, of the arguments that have no slot yet and that end within `limit`
// bytes.
void PassInBlock(ir::Builder& builder, ir::EntryPoint& kernel, Slot slot, uint32_t limit) {
  ir::Module& module = builder.module();
  ir::Types& types = module.types;
  passes::pointers::PlainTypes types_without_features(module, {});
  std::vector<ir::Member> members;
  std::vector<Value> destinations;
  uint32_t size = 0;
  uint32_t alignment = 4;
  for (ir::Argument& argument : kernel.arguments) {
    if (argument.slot.kind != Slot::Kind::kNone || argument.role == ir::Role::kImageAlias) continue;
    const TypeId type = ValueTypeOf(builder, argument.value);
    // A type that might need a device feature, or break Vulkan's layout rules, is passed as words.
    const bool keeps_type = types_without_features.Suits(type, ir::Space::kStorage);
    const TypeId member = keeps_type ? type : passes::pointers::WordsFor(module, type);
    const uint32_t offset = RoundUp(size, std::max(types[type].alignment, 4U));
    // A host may copy a three-lane vector with its padding.
    const uint32_t end = offset + types.Stride(member);
    if (end > limit) continue;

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

  const bool is_buffer = slot.kind == Slot::Kind::kBlock;
  const Name name = module.names.Intern(Concat(module.names[builder.function().name],
                                               is_buffer ? "_spilled_arguments" : "_arguments"));
  const TypeId type = types.DeclareStruct(name);
  types.DefineStruct(type, std::move(members), RoundUp(size, alignment), alignment);
  kernel.blocks.push_back({type, slot});

  const ir::Space space = is_buffer ? ir::Space::kStorage : ir::Space::kImmediate;
  const ir::GlobalId block =
      module.AddGlobal({.name = name, .type = types.Pointer(space, type, ir::Access::kRead)});
  if (is_buffer) module[block].binding = {slot.set, slot.index};
  for (uint32_t i = 0; i < destinations.size(); ++i) {
    Read(builder, builder.AccessElement(block, i), destinations[i]);
  }
}

}  // namespace

void LayOutArguments(ir::Module& module) {
  AddReachedVariables(module);
  for (ir::EntryPoint& kernel : module.entry_points) {
    ir::Function& function = module[kernel.function];
    ir::Builder builder(module, function);
    builder.MoveToStart(ir::Function::body());
    builder.SetSpan(function.span);
    const Slot spill = {.kind = Slot::Kind::kBlock, .index = BindingAfterParameters(kernel)};
    PassInBlock(builder, kernel, {.kind = Slot::Kind::kPushConstant}, kPushConstantBytes);
    PassInBlock(builder, kernel, spill, UINT32_MAX);
    function.parameters.clear();
  }
}

}  // namespace refract::spirv
