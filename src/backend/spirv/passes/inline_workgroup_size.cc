#include "backend/spirv/passes/inline_workgroup_size.h"

#include "ir/rewrite.h"

namespace refract::spirv {

void InlineWorkgroupSize(ir::Module& module) {
  IdMap<ir::FunctionId, const ir::EntryPoint*> owners;
  for (const ir::EntryPoint& entry : module.entry_points) owners[entry.function] = &entry;
  for (const ir::FunctionId id : module.functions) {
    ir::ForEach(
        module, module[id], {ir::Op::kWorkgroupSize}, [&](ir::Builder& builder, ir::InstId inst) {
          const ir::EntryPoint& entry = owners[id] ? *owners[id] : module.entry_points.front();
          ir::ValueList lanes;
          for (const ir::Value lane : entry.workgroup_size)
            lanes.push_back(builder.Convert(ir::kU32, lane));
          builder.function().Rewrite(inst, ir::Op::kConstruct, lanes);
        });
  }
}

}  // namespace refract::spirv
