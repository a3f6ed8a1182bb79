#include "backend/wgsl/passes/fit_render_stages.h"

#include <algorithm>
#include <vector>

#include "backend/wgsl/passes/retype_accesses.h"
#include "ir/analysis.h"
#include "ir/rewrite.h"

namespace refract::wgsl_writer {
namespace {

class Fitter {
 public:
  explicit Fitter(ir::Module& module) : module_(module) {
    ir::ForEach(module, ir::kAtomicOps | ir::OpSet{Op::kStore}, [&](Builder& builder, InstId inst) {
      const Value root = RootOf(builder.function(), builder.function().operand(inst, 0));
      if (root.global()) is_written_[root.global()] = true;
    });
  }

  void Run() {
    const std::vector<ir::CallGraph::Uses> uses = ir::CallGraph(module_).OfEntryPoints();
    for (size_t index = 0; index < uses.size(); ++index) {
      const ir::EntryPoint& entry = module_.entry_points[index];
      if (entry.stage == Stage::kVertex) FitVertexStage(entry, uses[index]);
      if (entry.stage == Stage::kFragment) FitFragmentStage(entry, uses[index]);
    }
  }

 private:
  bool IsWrittenResource(GlobalId id) const {
    const ir::Type pointer = module_.types[module_[id].type];
    return (pointer.space == Space::kStorage && is_written_.Get(id)) ||
           module_.types[pointer.element].texture.access != ir::Access::kRead;
  }

  void FitVertexStage(const ir::EntryPoint& entry, const ir::CallGraph::Uses& uses) {
    if (uses.ops.Overlaps(ir::kSubgroupOps | ir::kSubgroupInputs)) {
      Refuse(module_[entry.function].span, "WGSL has no subgroups in a vertex stage");
    }
    for (const GlobalId id : uses.globals) {
      if (IsWrittenResource(id)) {
        Refuse(module_[id].span, Concat("in WGSL, a vertex stage cannot use '",
                                        module_.names[module_[id].name], "', which is written"));
      }
      const ir::Type pointer = module_.types[module_[id].type];
      if (pointer.space == Space::kStorage && pointer.access != ir::Access::kRead) MakeReadOnly(id);
    }
  }

  void MakeReadOnly(GlobalId buffer) {
    TypeId& type = module_[buffer].type;
    type = module_.types.Pointer(Space::kStorage, module_.types.Pointee(type), ir::Access::kRead);
    for (const FunctionId id : module_.functions) RetypeAccesses(module_, module_[id]);
    std::vector<EntryPoint>& declared = module_.interface.declared.entry_points;
    for (size_t index = 0; index < declared.size(); ++index) {
      if (const auto argument = FindArgument(module_.entry_points[index], buffer)) {
        declared[index].resources[*argument].writable = false;
      }
    }
  }

  void FitFragmentStage(const ir::EntryPoint& entry, const ir::CallGraph::Uses& uses) const {
    const Span span = module_[entry.function].span;
    if (entry.sample_positions && uses.ops.Has(Op::kFragmentPosition)) {
      Refuse(span, "WGSL gives a stage that runs for each sample only the position of its pixel");
    }
    const auto shows_order = [&](GlobalId id) {
      return IsWrittenResource(id) || module_[id].varying.role == ir::OutputRole::kSampleMask;
    };
    if (entry.early_tests &&
        (uses.ops.Has(Op::kDiscard) || std::ranges::any_of(uses.globals, shows_order))) {
      Refuse(span, "WGSL cannot ask for early fragment tests, and this stage depends on them");
    }
  }

  ir::Module& module_;
  IdMap<GlobalId, bool> is_written_;
};

}  // namespace

void FitRenderStages(ir::Module& module) {
  const auto renders = [](const ir::EntryPoint& entry) { return entry.stage != Stage::kCompute; };
  if (std::ranges::any_of(module.entry_points, renders)) Fitter(module).Run();
}

}  // namespace refract::wgsl_writer
