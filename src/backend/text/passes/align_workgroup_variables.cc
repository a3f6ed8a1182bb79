#include "backend/text/passes/align_workgroup_variables.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "ir/queries.h"
#include "passes/common/moved_globals.h"

namespace refract::text {

void AlignWorkgroupVariables(ir::Module& module) {
  ir::Types& types = module.types;
  std::vector<ir::GlobalId> variables = module.globals;
  std::erase_if(variables, [&](ir::GlobalId id) {
    return module[id].alignment <= passes::kBufferAlignment ||
           types[module[id].type].space != ir::Space::kWorkgroup;
  });
  if (variables.empty() || !ir::MayUse(module, {ir::Op::kPointerToInteger})) return;

  IdMap<ir::GlobalId, ir::GlobalId> rooms;
  for (const ir::GlobalId id : variables) {
    const ir::Global& variable = module[id];
    const uint64_t size = uint64_t{types.Stride(types.Pointee(variable.type))} + variable.alignment;
    const ir::TypeId bytes = types.Array(ir::kU8, std::min<uint64_t>(size, UINT32_MAX));
    rooms[id] = module.AddGlobal({.name = variable.name,
                                  .span = variable.span,
                                  .type = types.WithPointee(variable.type, bytes)});
  }
  const auto locate = [&](ir::Builder& builder, ir::GlobalId id) {
    return passes::AlignUp(builder, builder.AccessElement(rooms[id], 0), module[id].alignment);
  };
  passes::MovedGlobals(module, variables, locate).ReplaceUses();
}

}  // namespace refract::text
