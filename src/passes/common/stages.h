#pragma once

#include <vector>

#include "base/id.h"
#include "ir/analysis.h"
#include "ir/module.h"

namespace refract::passes {

// Returns the stage in which each function runs. A function that several stages share gets one of
// them; only WGSL has such functions.
inline IdMap<FunctionId, Stage> FindStages(const ir::Module& module) {
  IdMap<FunctionId, Stage> stages;
  ir::CallGraph graph(module);
  for (const Stage stage : {Stage::kVertex, Stage::kFragment, Stage::kCompute}) {
    std::vector<FunctionId> roots;
    for (const ir::EntryPoint& entry : module.entry_points) {
      if (entry.stage == stage) roots.push_back(entry.function);
    }
    for (const FunctionId id : graph.From(roots).functions) stages[id] = stage;
  }
  return stages;
}

}  // namespace refract::passes
