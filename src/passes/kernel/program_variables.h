// OpenCL C's program-scope variables outlive a launch and are shared by all kernels, which no
// target's own variables are. Both passes must see the whole program, so that kernels that are
// compiled apart agree on the layout.
#pragma once

#include <vector>

#include "ir/module.h"

namespace refract::passes {

inline bool IsProgramVariable(const ir::Module& module, ir::GlobalId id) {
  const ir::Global& global = module[id];
  return module.types[global.type].space == ir::Space::kStorage && !global.binding && !global.role;
}

inline std::vector<ir::GlobalId> ProgramVariables(const ir::Module& module) {
  std::vector<ir::GlobalId> variables;
  for (const ir::GlobalId id : module.globals) {
    if (IsProgramVariable(module, id)) variables.push_back(id);
  }
  return variables;
}

// A program-scope variable that is only ever read needs nothing of a host.
//
//   Before:  global @limit: ptr<storage, i32> = 7i
//
//   After:   global @limit: ptr<constant, i32, read> = 7i
void MakeUnwrittenVariablesConstant(ir::Module& module);

// The rest become the members of one buffer, which a host keeps.
//
//   Before:  store @count, 1i
//
//   After:   %count: ptr<storage, i32> = access @program_data, 0u
//            store %count, 1i
//
// A host can write the initial numbers there, but only code knows addresses. So if an initializer
// holds an address, or belongs to a variable that is more aligned than a buffer is, each kernel
// that uses the buffer gets a hidden parameter that tells it to store those values and do nothing
// else.
//
// Guarantees: no program-scope variable remains; a global with a role stands for the buffer, and no
//             constant holds its address; the module's host data has its first bytes.
void GatherProgramVariables(ir::Module& module);

}  // namespace refract::passes
