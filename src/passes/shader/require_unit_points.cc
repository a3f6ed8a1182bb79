#include "passes/shader/require_unit_points.h"

#include <vector>

#include "ir/rewrite.h"

namespace refract::passes {
namespace {

void RequireOne(const Builder& builder, Value size) {
  if (builder.module().FloatOf(size) != 1.0)
    Refuse(builder.span(), "the target has no point size: every point is 1 pixel wide");
}

}  // namespace

void RequireUnitPoints(ir::Module& module) {
  for (EntryPoint& declared : module.interface.declared.entry_points) {
    declared.writes_point_size = declared.stage == Stage::kVertex;
  }
  const auto is_size = [&](GlobalId id) {
    return id && module[id].varying.role == ir::OutputRole::kPointSize;
  };
  if (std::erase_if(module.globals, is_size) == 0) return;

  // A shader that was read from SPIR-V writes a private variable, and copies it out at its end.
  IdMap<GlobalId, bool> is_copied;
  ir::ForEach(module, {Op::kStore}, [&](Builder& builder, InstId store) {
    ir::Function& function = builder.function();
    if (!is_size(function.operand(store, 0).global())) return;
    const Value size = function.operand(store, 1);
    const GlobalId source =
        function.Is(size, Op::kLoad) ? function.operand(size.inst(), 0).global() : GlobalId();
    if (source && module.types[module[source].type].space == Space::kPrivate) {
      is_copied[source] = true;
      const Value initial = module[source].initializer;
      if (initial && !module.IsZero(initial)) RequireOne(builder, initial);
    } else {
      RequireOne(builder, size);
    }
    function.Remove(store);
  });
  ir::ForEach(module, {Op::kStore}, [&](Builder& builder, InstId store) {
    if (is_copied.Get(builder.function().operand(store, 0).global()))
      RequireOne(builder, builder.function().operand(store, 1));
  });
}

}  // namespace refract::passes
