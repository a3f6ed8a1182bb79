#include "passes/workarounds/report_cut_loops.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "ir/analysis.h"
#include "ir/rewrite.h"

namespace refract::workarounds {
namespace {

// A driver may peel off a loop's first iteration, so two iterations would not be enough.
constexpr uint32_t kTrips = 4;
// WebGPU's binding numbers are all below this one. So stages that are compiled separately choose
// the same binding for the report, and it cannot clash with a resource of the other stage.
constexpr uint32_t kFirstBinding = 1000;

Binding FreeBinding(const ir::Module& module) {
  Binding place = {.binding = kFirstBinding};
  const auto is_there = [&](ir::GlobalId id) { return module[id].binding == place; };
  while (std::ranges::any_of(module.globals, is_there)) ++place.binding;
  return place;
}

ir::FunctionId AddCheck(ir::Module& module, Value report) {
  const ir::FunctionId check = module.AddFunction("check_loops");
  ir::Builder b(module, module[check]);
  // The load keeps the driver from knowing the number of trips, and so from unrolling the loop.
  const Value wanted = b.Emit(Op::kAdd, {b.U32(kTrips), b.Load(report)});
  const Value trips = b.Named("trips", b.Var(ir::kU32, b.U32(0)));
  b.Within(b.function().first_block(b.Loop()), [&] {
    b.Store(trips, b.Emit(Op::kAdd, {b.Load(trips), b.U32(1)}));
    b.Emit(Op::kBreakUnless, {b.Emit(Op::kLt, {b.Load(trips), wanted})});
  });
  b.IfThen(b.Emit(Op::kLt, {b.Load(trips), b.U32(kTrips)}), [&] { b.Store(report, b.U32(1)); });
  return check;
}

// Whether this lane holds an invocation. lavapipe's subgroups have at most 32 lanes.
Value IsOccupied(ir::Builder& b) {
  const Value lanes = b.Extract(b.Emit(Op::kSubgroupBallot, {b.module().Bool(true)}), 0);
  const Value shifted = b.Emit(Op::kShr, {lanes, b.Emit(Op::kSubgroupLane)});
  return b.Emit(Op::kNe, {b.Emit(Op::kAnd, {shifted, b.U32(1)}), b.U32(0)});
}

// The same question for GLSL, which has no ballot. An atomic gives 0 in a lane that is not active.
Value SeesOwnAtomic(ir::Builder& b) {
  ir::Module& module = b.module();
  const Value mark =
      module.AddGlobal({.name = module.names.InternOwn("occupied"),
                        .type = module.types.Pointer(ir::Space::kWorkgroup, ir::kU32)});
  b.Emit(Op::kAtomicStore, {mark, b.U32(1)});
  return b.Emit(Op::kNe, {b.Emit(Op::kAtomicLoad, {mark}), b.U32(0)});
}

// Wraps the entry point in a function that checks afterwards. Checking before each return would use
// up iterations wherever a return is inside a loop, because lavapipe also executes branches that no
// lane takes.
void CheckAtEnd(ir::Module& module, ir::EntryPoint& entry, ir::FunctionId check,
                const Options& options) {
  const ir::FunctionId checked = module.AddFunction(module.names[entry.name]);
  module[checked].span = module[entry.function].span;
  ir::Builder b(module, module[checked]);
  const bool is_glsl = options.target == Target::kGlsl;
  if (entry.stage == Stage::kCompute && (is_glsl || options.features.Has(Feature::kSubgroups))) {
    // Lanes that hold no invocation of the workgroup still run its loops. Their loads give zeros,
    // so they could loop for ever and use up the iterations.
    b.IfThen(is_glsl ? SeesOwnAtomic(b) : IsOccupied(b), [&] { b.Call(entry.function); });
  } else {
    b.Call(entry.function);
  }
  b.Call(check);
  entry.function = checked;
}

}  // namespace

void ReportCutLoops(ir::Module& module, const Options& options) {
  const auto loops = [&](ir::FunctionId id) { return module[id].MayUse({Op::kLoop}); };
  if (std::ranges::none_of(module.functions, loops)) return;
  const std::vector<ir::CallGraph::Uses> uses = ir::CallGraph(module).OfEntryPoints();
  const Binding place = FreeBinding(module);
  const Value report =
      module.AddGlobal({.name = module.names.Intern("loop_report"),
                        .type = module.types.Pointer(ir::Space::kStorage, ir::kU32),
                        .binding = place});
  const ir::FunctionId check = AddCheck(module, report);
  // A discarded fragment cannot write the report, so it checks before it discards.
  ir::ForEach(module, {Op::kDiscard}, [&](ir::Builder& b, ir::InstId) { b.Call(check); });
  for (size_t i = 0; i < uses.size(); ++i) {
    if (!uses[i].ops.Has(Op::kLoop) && !uses[i].ops.Has(Op::kDiscard)) continue;
    CheckAtEnd(module, module.entry_points[i], check, options);
    AddHiddenArgument(module.entry_points[i],
                      {.value = report,
                       .role = ir::Role::kLoopReport,
                       .size = sizeof(uint32_t),
                       .slot = {.kind = Slot::Kind::kDescriptor, .index = place.binding}});
  }
  ir::Prune(module);
}

}  // namespace refract::workarounds
