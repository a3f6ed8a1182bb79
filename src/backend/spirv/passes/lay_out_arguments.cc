#include "backend/spirv/passes/lay_out_arguments.h"

#include <algorithm>
#include <vector>

#include "backend/spirv/passes/assign_slots.h"
#include "base/concat.h"
#include "base/numbers.h"
#include "ir/builder.h"
#include "passes/pointers/analysis/plain_types.h"
#include "passes/pointers/rewrite/word_memory.h"

namespace refract::spirv {
namespace {

using ir::TypeId;
using ir::Value;

// The size that every Vulkan device supports.
constexpr uint32_t kPushConstantBytes = 128;

// A struct of values that is being laid out.
class ValueBlock {
 public:
  ValueBlock(ir::Module& module, ir::EntryPoint& entry, Slot slot)
      : module_(module),
        entry_(entry),
        kernel_(module[entry.function]),
        slot_(slot),
        types_without_features_(module, {}) {}

  // Adds the argument and gives it its slot, or returns false if the block would grow past `limit`
  // bytes.
  bool Add(ir::Argument& argument, uint32_t limit = UINT32_MAX);
  void Read(ir::Builder& builder);

 private:
  TypeId TypeOf(Value destination) const;
  ir::GlobalId Declare();

  ir::Module& module_;
  ir::EntryPoint& entry_;
  ir::Function& kernel_;
  Slot slot_;
  passes::pointers::PlainTypes types_without_features_;
  std::vector<ir::Member> members_;
  std::vector<Value> destinations_;  // A parameter to replace, or a private variable to set.
  uint32_t size_ = 0;
  uint32_t alignment_ = 4;
};

bool ValueBlock::Add(ir::Argument& argument, uint32_t limit) {
  const Value destination = argument.value;
  const TypeId id = TypeOf(destination);
  // A type that might need a device feature, or break Vulkan's layout rules, is passed as words.
  const bool keeps_type = types_without_features_.Suits(id, ir::Space::kStorage);
  const TypeId member = keeps_type ? id : passes::pointers::WordsFor(module_, id);

  const uint32_t offset = RoundUp(size_, std::max(module_.types[id].alignment, 4U));
  // A host may copy a three-lane vector with its padding.
  const uint32_t end = offset + module_.types.Stride(member);
  if (end > limit) return false;

  const Name name = destination.global() ? module_[destination.global()].name
                                         : kernel_.name_of(destination.inst());
  members_.push_back({name, member, offset});
  destinations_.push_back(destination);
  size_ = end;
  alignment_ = std::max(alignment_, module_.types[member].alignment);
  argument.slot = slot_;
  argument.slot.offset = offset;
  if (destination.inst()) argument.value = {};
  return true;
}

void ValueBlock::Read(ir::Builder& builder) {
  if (members_.empty()) return;
  const ir::GlobalId block = Declare();
  for (uint32_t i = 0; i < members_.size(); ++i) {
    const Value destination = destinations_[i];
    const TypeId type = TypeOf(destination);
    const Value member = builder.AccessElement(block, i);
    const Value value = members_[i].type == type
                            ? builder.Load(member)
                            : passes::pointers::WordMemory(builder, member).Load(type, {}, 4);
    if (destination.global()) {
      builder.Store(destination, value);
    } else {
      kernel_.Replace(destination.inst(), value);
    }
  }
}

TypeId ValueBlock::TypeOf(Value destination) const {
  const TypeId type = module_.TypeOf(kernel_, destination);
  return destination.global() ? module_.types.Pointee(type) : type;
}

ir::GlobalId ValueBlock::Declare() {
  const bool is_buffer = slot_.kind == Slot::Kind::kBlock;
  const Name name = module_.names.Intern(
      Concat(module_.names[kernel_.name], is_buffer ? "_spilled_arguments" : "_arguments"));
  const TypeId type = module_.types.DeclareStruct(name);
  module_.types.DefineStruct(type, members_, RoundUp(size_, alignment_), alignment_);
  entry_.blocks.push_back({type, slot_});

  const ir::Space space = is_buffer ? ir::Space::kStorage : ir::Space::kImmediate;
  ir::Global global = {.name = name, .type = module_.types.Pointer(space, type, ir::Access::kRead)};
  if (is_buffer) global.binding = {slot_.set, slot_.index};
  return module_.AddGlobal(global);
}

}  // namespace

void LayOutArguments(ir::Module& module) {
  AddReachedVariables(module);
  for (ir::EntryPoint& kernel : module.entry_points) {
    ValueBlock pushed(module, kernel, {.kind = Slot::Kind::kPushConstant});
    ValueBlock spilled(module, kernel,
                       {.kind = Slot::Kind::kBlock, .index = BindingAfterParameters(kernel)});
    for (ir::Argument& argument : kernel.arguments) {
      if (argument.slot.kind != Slot::Kind::kNone || argument.role == ir::Role::kImageAlias)
        continue;
      if (!pushed.Add(argument, kPushConstantBytes)) spilled.Add(argument);
    }

    ir::Function& function = module[kernel.function];
    ir::Builder builder(module, function);
    builder.MoveToStart(ir::Function::body());
    builder.SetSpan(function.span);
    pushed.Read(builder);
    spilled.Read(builder);
    function.parameters.clear();
  }
}

}  // namespace refract::spirv
