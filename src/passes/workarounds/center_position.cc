#include "passes/workarounds/center_position.h"

#include <algorithm>
#include <array>
#include <vector>

#include "ir/analysis.h"
#include "ir/queries.h"
#include "ir/rewrite.h"

namespace refract::workarounds {
namespace {

using enum ir::Op;

bool RunsForEachSample(const ir::Module& module, const ir::CallGraph::Uses& uses) {
  return uses.ops.Has(kSampleIndex) || std::ranges::any_of(uses.globals, [&](ir::GlobalId id) {
           return module.types[module[id].type].space == ir::Space::kInput &&
                  module[id].varying.sampling == ir::Sampling::kSample;
         });
}

Value CenterOf(ir::Builder& b, Value xy) {
  return b.Emit(kAdd, {b.Emit(kFloor, {xy}), b.FloatLike(xy, 0.5)});
}

// Replaces each read of the position with the result of `change`. The new code goes at the start of
// the function, where all invocations of a quad still run together, as derivatives require.
void ChangePositions(ir::Module& module, Value (*change)(ir::Builder&, Value position)) {
  if (!ir::MayUse(module, {kFragmentPosition})) return;
  // Few shaders run for each sample, and this test is far cheaper than a call graph.
  if (!ir::MayUse(module, {kSampleIndex}) && !RunsForEachSample(module, {module.globals})) return;
  const std::vector<ir::CallGraph::Uses> uses = ir::CallGraph(module).OfEntryPoints();
  for (size_t i = 0; i < uses.size(); ++i) {
    if (module.entry_points[i].sample_positions || !RunsForEachSample(module, uses[i])) continue;
    ir::Function& function = module[module.entry_points[i].function];
    ir::ForEach(module, function, {kFragmentPosition}, [&](ir::Builder& b, ir::InstId inst) {
      b.MoveToStart(ir::Function::body());
      function.Replace(inst, change(b, b.Emit(kFragmentPosition)));
    });
  }
}

}  // namespace

void CenterPosition(ir::Module& module) {
  ChangePositions(module, [](ir::Builder& b, Value at) {
    return b.Construct(b.TypeOf(at), {CenterOf(b, b.Swizzle(at, std::array{0U, 1U})),
                                      b.Swizzle(at, std::array{2U, 3U})});
  });
}

void CenterDepth(ir::Module& module) {
  ChangePositions(module, [](ir::Builder& b, Value at) {
    const Value xy = b.Swizzle(at, std::array{0U, 1U});
    const Value z = b.Extract(at, 2);
    const Value step = b.Emit(kSub, {CenterOf(b, xy), xy});
    const Value slope = b.Construct(b.TypeOf(xy), {b.Emit(kDpdx, {z}), b.Emit(kDpdy, {z})});
    return b.Emit(kInsert, {at, b.U32(2), b.Emit(kAdd, {z, b.Emit(kDot, {slope, step})})});
  });
}

}  // namespace refract::workarounds
