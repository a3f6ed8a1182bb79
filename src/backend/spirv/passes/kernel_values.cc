#include "backend/spirv/passes/kernel_values.h"

#include <algorithm>
#include <vector>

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
  ValueBlock(ir::Module& module, ir::Function& kernel, Slot slot)
      : module_(module), kernel_(kernel), slot_(slot), types_without_features_(module, {}) {}

  // Adds the value, or returns false if the block would grow past `limit` bytes.
  bool Add(const KernelValue& value, uint32_t limit = UINT32_MAX);
  void Read(ir::Builder& builder);

 private:
  TypeId TypeOf(Value destination) const;
  ir::GlobalId Declare();

  ir::Module& module_;
  ir::Function& kernel_;
  Slot slot_;
  passes::pointers::PlainTypes types_without_features_;
  std::vector<ir::Member> members_;
  std::vector<Value> destinations_;
  uint32_t size_ = 0;
  uint32_t alignment_ = 4;
};

bool ValueBlock::Add(const KernelValue& value, uint32_t limit) {
  const Value destination = value.destination;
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
  *value.slot = slot_;
  value.slot->offset = offset;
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

  const ir::Space space = is_buffer ? ir::Space::kStorage : ir::Space::kImmediate;
  ir::Global global = {.name = name, .type = module_.types.Pointer(space, type, ir::Access::kRead)};
  if (is_buffer) global.binding = {slot_.set, slot_.index};
  return module_.AddGlobal(global);
}

}  // namespace

void PassByValue(ir::Module& module, ir::Function& kernel, std::span<const KernelValue> values,
                 uint32_t spill_binding) {
  ValueBlock pushed(module, kernel, {.kind = Slot::Kind::kPushConstant});
  ValueBlock spilled(module, kernel, {.kind = Slot::Kind::kBlock, .index = spill_binding});
  for (const KernelValue& value : values) {
    if (!pushed.Add(value, kPushConstantBytes)) spilled.Add(value);
  }

  ir::Builder builder(module, kernel);
  builder.MoveToStart(ir::Function::body());
  builder.SetSpan(kernel.span);
  pushed.Read(builder);
  spilled.Read(builder);
  kernel.parameters.clear();
}

}  // namespace refract::spirv
