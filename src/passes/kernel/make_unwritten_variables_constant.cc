#include <vector>

#include "ir/analysis.h"
#include "ir/constant_memory.h"
#include "ir/queries.h"
#include "ir/rewrite.h"
#include "passes/kernel/program_variables.h"

namespace refract::passes {
namespace {

using GlobalSet = IdMap<GlobalId, bool>;

// Finds the globals that may be written: those whose address is used for anything but a load.
GlobalSet FindWritable(const ir::Module& module) {
  GlobalSet writable = ir::GlobalsInConstants(module);
  for (const ir::FunctionId id : module.functions) {
    const ir::Function& function = module[id];
    for (const ir::InstId inst : function.AllInsts()) {
      if (ir::OpSet{Op::kLoad, Op::kAccess, Op::kLet}.Has(function.op(inst))) continue;
      for (const ir::Value operand : function.operands(inst)) {
        if (const GlobalId root = RootOf(function, operand).global()) writable[root] = true;
      }
    }
  }
  return writable;
}

bool PointsToVariables(const ir::Module& module, GlobalId id) {
  bool found = false;
  ForEachAddress(module, module[id].initializer, [&](ir::Value address, ir::ConstantPath) {
    found |= IsProgramVariable(module, AddressIn(module, address)->global);
  });
  return found;
}

}  // namespace

void MakeUnwrittenVariablesConstant(ir::Module& module) {
  const std::vector<GlobalId> variables = ProgramVariables(module);
  if (variables.empty()) return;

  const auto constant_pointer = [&](ir::TypeId pointer) {
    return module.types.Pointer(ir::Space::kConstant, module.types.Pointee(pointer),
                                ir::Access::kRead);
  };
  const GlobalSet writable = FindWritable(module);
  GlobalSet moved;
  for (const GlobalId id : variables) {
    if (writable.Get(id) || PointsToVariables(module, id)) continue;
    module[id].type = constant_pointer(module[id].type);
    moved[id] = true;
  }
  ir::ForEach(module, {Op::kAccess, Op::kLet}, [&](ir::Builder& builder, ir::InstId inst) {
    ir::Function& function = builder.function();
    if (moved.Get(RootOf(function, inst).global())) {
      function.SetType(inst, constant_pointer(function[inst].type));
    }
  });
}

}  // namespace refract::passes
