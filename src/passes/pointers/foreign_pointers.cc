#include "passes/pointers/foreign_pointers.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "base/error.h"
#include "passes/pointers/provenance.h"

namespace refract::passes::pointers {
namespace {

class MemoryOps {
 public:
  MemoryOps(const Module& module, RawPointers& raw, const PointsTo& points_to)
      : module_(module), raw_(raw), points_to_(points_to) {}

  // One whose pointer may have been made from bits.
  std::optional<Span> FindForged() {
    return Find(
        [](const Targets& places, const Targets&) { return places.Find(kForgedRoot) != nullptr; });
  }

  // A store, into the program-scope variables, of a pointer to other memory that outlasts a launch.
  std::optional<Span> FindLeak() {
    const auto is_inside = [&](Target target) {
      return IsProgramData(module_, points_to_[target.root]);
    };
    const auto is_outside = [&](Target target) {
      const Space space = points_to_[target.root].space;
      return (space == Space::kStorage || space == Space::kConstant) && !is_inside(target);
    };
    return Find([&](const Targets& places, const Targets& stored) {
      return std::ranges::any_of(places, is_inside) && std::ranges::any_of(stored, is_outside);
    });
  }

 private:
  template <typename Predicate>
  std::optional<Span> Find(Predicate matches) {
    for (const InstanceId instance : points_to_.live_instances()) {
      const FunctionId id = points_to_[instance].function;
      const Function& function = module_[id];
      for (const InstId inst : raw_[id].insts) {
        if (!kMemoryOps.Has(function.op(inst))) continue;
        const ValueList operands = function.operands(inst);
        if (!raw_.IsRaw(id, operands[0]) || raw_.IsPointerVariable(id, operands[0])) continue;
        const Targets stored =
            operands.size() > 1 ? points_to_.TargetsOf(instance, operands[1]) : Targets();
        if (matches(points_to_.TargetsOf(instance, operands[0]), stored))
          return function.span_of(inst);
      }
    }
    return std::nullopt;
  }

  const Module& module_;
  RawPointers& raw_;
  const PointsTo& points_to_;
};

}  // namespace

void RefuseForeignPointers(const Module& module, PlainTypes& plain, RawPointers& raw,
                           const PointsTo& points_to, const PointerOptions& options) {
  if (!points_to.forges()) return;
  MemoryOps ops(module, raw, points_to);
  const std::optional<Span> leak = ops.FindLeak();
  if (leak && module.host_data.program_data_is_shared) {
    Refuse(*leak,
           "this leaves a pointer to a kernel's argument in a program-scope variable, "
           "where other kernels cannot use it with descriptors; '--pointers addresses' lets them");
  }
  if (!ops.FindForged()) return;

  std::vector<ForeignSources> sources;
  for (const InstanceId kernel : points_to.kernels()) {
    sources.push_back(Provenance(module, plain, raw, points_to).Find(kernel, !leak));
  }
  if (std::ranges::all_of(sources, std::ranges::empty)) return;
  const auto traced = PointsTo::Analyze(module, plain, raw, options, sources);
  if (const std::optional<Span> use = MemoryOps(module, raw, *traced).FindForged()) {
    RefuseForeignPointer(*use);
  }
}

void RefuseForeignPointer(Span use) {
  Refuse(
      use,
      "this pointer comes from the host or from an earlier launch, and descriptors reach only the "
      "kernel's own arguments and variables; '--pointers addresses' reaches any buffer");
}

}  // namespace refract::passes::pointers
