#include "backend/wgsl/passes/drop_point_size.h"

#include <algorithm>

#include "ir/analysis.h"
#include "ir/rewrite.h"

namespace refract::wgsl_writer {
namespace {

// Requires that the value is 1, or comes from a variable in which only 1 is ever stored.
void RequireOne(Builder& builder, Value size, bool follows_variable) {
  ir::Module& module = builder.module();
  if (module.FloatOf(size) == 1.0) return;
  const GlobalId variable = follows_variable && builder.function().Is(size, Op::kLoad)
                                ? builder.function().operand(size.inst(), 0).global()
                                : GlobalId();
  // A variable that starts as zero has no initializer in the source.
  const Value initial = variable ? module[variable].initializer : Value();
  if (!module.IsZero(initial) && module.FloatOf(initial) != 1.0) {
    Refuse(builder.span(), "WGSL has no point size: every point is 1 pixel wide");
  }
  ir::ForEach(module, {Op::kStore}, [&](Builder& inner, InstId store) {
    if (inner.function().operand(store, 0) != variable) return;
    RequireOne(inner, inner.function().operand(store, 1), /*follows_variable=*/false);
  });
}

}  // namespace

void DropPointSize(ir::Module& module) {
  for (EntryPoint& declared : module.interface.declared.entry_points) {
    declared.writes_point_size = declared.stage == Stage::kVertex;
  }
  const auto is_point_size = [&](GlobalId id) {
    return id && module[id].varying.role == ir::OutputRole::kPointSize;
  };
  if (std::erase_if(module.globals, is_point_size) == 0) return;
  ir::ForEach(module, {Op::kStore}, [&](Builder& builder, InstId store) {
    ir::Function& function = builder.function();
    if (!is_point_size(function.operand(store, 0).global())) return;
    RequireOne(builder, function.operand(store, 1), /*follows_variable=*/true);
    function.Remove(store);
  });
}

}  // namespace refract::wgsl_writer
