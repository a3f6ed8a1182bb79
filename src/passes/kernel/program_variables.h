// OpenCL C's program-scope variables outlive a launch and are shared by all kernels. No target's
// own variables behave like that, so the two passes here replace them. Both must see the whole
// program, so that kernels that are compiled separately agree on the layout.
#pragma once

#include <vector>

#include "ir/pass.h"

namespace refract::passes {

inline bool IsProgramVariable(const ir::Module& module, ir::GlobalId id) {
  const ir::Global& global = module[id];
  return module.types[global.type].space == ir::Space::kStorage && !global.binding &&
         !RoleOf(module, id);
}

inline std::vector<ir::GlobalId> ProgramVariables(const ir::Module& module) {
  std::vector<ir::GlobalId> variables;
  for (const ir::GlobalId id : module.globals) {
    if (IsProgramVariable(module, id)) variables.push_back(id);
  }
  return variables;
}

// A program-scope variable that is only ever read becomes a constant, which needs no buffer.
//
//   Before:  global @limit: ptr<storage, i32> = 7i
//
//   After:   global @limit: ptr<constant, i32, read> = 7i
void MakeUnwrittenVariablesConstant(ir::Module& module);
inline constexpr ir::Pass kMakeUnwrittenVariablesConstant = {
    .name = "make_unwritten_variables_constant",
    .run = MakeUnwrittenVariablesConstant,
    .needs_no = ir::kPartOfProgram,
    .clears = ir::kUnwrittenVariables};

// The remaining variables become the members of one buffer, which the host keeps between launches.
//
//   Before:  store @count, 1i
//
//   After:   %count: ptr<storage, i32> = access @program_data, 0u
//            store %count, 1i
//
// The host can write initial numbers into the buffer, but only a kernel knows addresses. Two cases
// therefore need set-up code: an initializer that holds an address, and one for a variable that is
// more aligned than the buffer. In those cases each kernel that uses the buffer gets a hidden
// parameter. When it is set, the kernel stores those initial values and does nothing else.
//
// Guarantees: no program-scope variable remains; a hidden variable stands for the buffer, and no
//             constant holds its address; the module's interface has the buffer's initial bytes.
void GatherProgramVariables(ir::Module& module);
inline constexpr ir::Pass kGatherProgramVariables = {
    .name = "gather_program_variables",
    .run = GatherProgramVariables,
    .needs_no = ir::kPartOfProgram | ir::kUnwrittenVariables,
    .clears = ir::kProgramVariables,
    .adds = ir::kHiddenBuffers | ir::kUnpruned};

}  // namespace refract::passes
