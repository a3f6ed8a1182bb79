#include "backend/msl/passes/lay_out_bind_groups.h"

#include <cstdint>
#include <utility>
#include <vector>

#include "backend/msl/arguments.h"
#include "backend/msl/limits.h"
#include "base/concat.h"

namespace refract::msl {
namespace {

void LayOutGroup(ir::Module& module, ir::EntryPoint& entry, uint32_t index) {
  std::vector<ir::Member> members;
  for (const ir::Argument& resource : ResourcesInGroup(module, entry, index)) {
    members.push_back({module[resource.value.global()].name, ir::kU64, resource.slot.offset});
  }
  if (members.empty()) return;
  const uint32_t size = members.back().offset + kHandleSize;
  const ir::TypeId block = module.types.DeclareStruct(
      module.names.InternOwn(Concat(module.names[entry.name], "_group", index)));
  module.types.DefineStruct(block, std::move(members), size, kHandleSize);
  entry.blocks.push_back({block, {.kind = Slot::Kind::kBlock, .index = index}});
}

}  // namespace

void LayOutBindGroups(ir::Module& module) {
  for (ir::EntryPoint& entry : module.entry_points) {
    for (uint32_t index = 0; index < kMaxBuffers; ++index) LayOutGroup(module, entry, index);
  }
}

}  // namespace refract::msl
