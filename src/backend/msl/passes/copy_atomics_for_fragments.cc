#include "backend/msl/passes/copy_atomics_for_fragments.h"

#include <algorithm>
#include <vector>

#include "base/concat.h"
#include "ir/analysis.h"
#include "ir/rewrite.h"
#include "ir/specializer.h"

namespace refract::msl {

void CopyAtomicsForFragments(ir::Module& module) {
  const auto exchanges = [&](FunctionId id) {
    return module[id].MayUse({Op::kAtomicCompareExchange});
  };
  if (std::ranges::none_of(module.functions, exchanges)) return;

  ir::Specializer<bool> specializer(module);  // The signature tells whether this is a copy.
  std::vector<FunctionId> kernels;
  for (const ir::EntryPoint& entry : module.entry_points) {
    if (entry.stage == Stage::kCompute) kernels.push_back(entry.function);
    if (entry.stage == Stage::kFragment) specializer.Keep(entry.function);
  }
  IdMap<FunctionId, bool> exchanges_in_kernel;
  for (const FunctionId id : ir::CallGraph(module).From(kernels).functions) {
    bool found = exchanges(id);
    ir::ForEach(module, module[id], {Op::kCall}, [&](ir::Builder&, ir::InstId call) {
      found |= exchanges_in_kernel.Get(module[id].operand(call, 0).function());
    });
    exchanges_in_kernel[id] = found;
  }

  specializer.Run([&](const auto& instance) {
    ir::Function& function = module[instance.id];
    if (instance.signature) {
      function.name = module.names.InternOwn(Concat(module.names[function.name], "_in_fragment"));
    }
    ir::ForEach(module, function, {Op::kCall}, [&](ir::Builder& builder, ir::InstId call) {
      const FunctionId callee = function.operand(call, 0).function();
      if (!exchanges_in_kernel.Get(callee)) return specializer.Keep(callee);
      function.SetOperand(call, 0, specializer.CopyFor(callee, true, builder.span()));
    });
  });
}

}  // namespace refract::msl
