#include "backend/msl/passes/opaque_zero.h"

#include <algorithm>

#include "ir/builder.h"

namespace refract::msl {

ir::Value OpaqueZero(ir::Module& module, ir::Function& function) {
  const Name name = module.names.InternOwn("opaque_zero");
  const auto known =
      std::ranges::find(module.globals, name, [&](ir::GlobalId id) { return module[id].name; });
  const ir::Value constant =
      known != module.globals.end()
          ? *known
          : module.AddGlobal(
                {.name = name,
                 .type = module.types.Pointer(ir::Space::kConstant, ir::kU32, ir::Access::kRead),
                 .initializer = module.U32(0)});

  const ir::InstId first = function[ir::Function::body()].first;
  if (function.Is(first, ir::Op::kLoad) && function.operand(first, 0) == constant) return first;
  ir::Builder builder(module, function);
  builder.MoveToStart(ir::Function::body());
  return builder.Named("zero", builder.Emit(ir::Op::kLoad, {constant}, ir::Flags::kVolatile));
}

}  // namespace refract::msl
