#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "base/budget.h"
#include "base/id.h"
#include "ir/analysis.h"
#include "passes/pointers/analysis/plain_types.h"
#include "passes/pointers/analysis/raw_pointers.h"
#include "passes/pointers/analysis/targets.h"
#include "passes/pointers/analysis/worklist.h"
#include "passes/pointers/resolve_pointers.h"
#include "passes/pointers/vocabulary.h"

namespace refract::passes::pointers {

// A variable or a buffer that raw pointers can point into.
struct Root {
  Space space = Space::kFunction;
  TypeId type;
  GlobalId global;  // Set for a global. A local has `owner` and `var` instead.
  InstanceId owner;
  InstId var;

  Targets contents;          // The targets of all the pointers that are stored in it.
  bool is_punned = false;    // Some access has no typed path, so pointers and numbers may mix.
  bool needs_words = false;  // The device cannot declare its type, or only numbers are punned.
  bool is_shared = false;    // A local that another instance accesses.
  bool is_observed = false;  // The program looks at its address.
  // Workgroup memory that a 64-bit atomic reaches. It has only one view, so its words are as wide.
  bool has_wide_words = false;

  // Whether it is declared as an array of words.
  bool is_words() const { return is_punned || needs_words; }
};

inline bool IsBuffer(const Module& module, const Root& root) {
  return root.global && module[root.global].binding;
}
inline bool IsProgramData(const Module& module, const Root& root) {
  return root.global && RoleOf(module, root.global) == ir::Role::kProgramData;
}

// An instance is one function, specialised for the roots that its pointer arguments point into.
struct Instance {
  using Key = std::vector<int64_t>;

  FunctionId function;
  InstanceId keeper;                // The instance whose locals this one uses.
  std::vector<Targets> targets;     // Parallel to RawPointers::Summary::insts.
  std::vector<InstanceId> callees;  // The same, for the calls among them.
  Targets result;
  const Key* key = nullptr;  // Its key in `instances_by_key_`, if it has one.
  uint32_t callers = 0;      // How often a call has been bound to it.
  uint32_t round = 0;        // The last round that reached it.
  uint32_t kernel = 0;       // The kernel from which that round reached it.
};

// Finds the targets of every raw pointer, and of the pointers inside every composite value.
//
// The analysis is flow-insensitive, but field- and context-sensitive: it ignores the order of
// instructions, but keeps struct members and calls apart. Each call is bound to an instance for its
// arguments' roots. When the arguments gain roots, the instance is reused, unless another call
// shares it. Sets of targets only grow, and we walk the program in rounds until they stop. An
// instance that the last round did not reach is dropped.
//
// A new instance has new locals, and pointers to those may call for further instances without end.
// So the "fine" analysis gives up when it becomes costly, and a "coarse" one starts again. In the
// coarse analysis, a kernel's instances of one function share their locals, and once the budget is
// spent, further calls of a function share one instance.
class PointsTo {
 public:
  static std::unique_ptr<const PointsTo> Analyze(const Module& module, PlainTypes& plain,
                                                 RawPointers& raw, const PointerOptions& options);

  const Root& operator[](RootId id) const { return roots_[id.index()]; }
  const Instance& operator[](InstanceId id) const { return instances_[id.index()]; }

  // In the order of the module's entry points.
  const std::vector<InstanceId>& kernels() const { return kernels_; }
  // Callees before their callers.
  const std::vector<InstanceId>& live_instances() const { return live_; }

  bool has_device_addresses() const { return has_device_addresses_; }
  // Whether a pointer in that space can have that root.
  bool CanReach(Space pointer, RootId root) const;
  // Whether pointers in that memory may be read as numbers, and numbers as pointers.
  bool HoldsBits(const Root& root) const;
  RootId RootOf(GlobalId global) const { return global_roots_.Get(global); }
  // For a pointer variable, this returns the targets of the pointer that it holds.
  Targets TargetsOf(InstanceId instance, Value value) const;
  InstanceId CalleeOf(InstanceId instance, InstId call) const;

  // How to reach a pointer's target in a root that keeps its type. `path` leads from the root to
  // `base`, and the program's own `accesses` lead on from there.
  struct TypedRoute {
    Value base;
    Path path;
    SmallVector<InstId> accesses;
  };
  std::optional<TypedRoute> FindRoute(InstanceId instance, Value pointer, RootId root) const;

 private:
  using Key = Instance::Key;
  enum class Grain : uint8_t { kFine, kCoarse };

  PointsTo(const Module& module, PlainTypes& plain, RawPointers& raw, const PointerOptions& options,
           Grain grain);

  RootId AddRoot(Root root, Space logical_space);
  Targets TargetsOfConstant(Value constant) const;
  Field FieldAtEnd(InstanceId instance, const Root& root, const TypedRoute& route) const;
  InstanceId AddInstance(FunctionId function);
  int64_t KernelIn(FunctionId callee) const;
  InstanceId InstanceFor(InstanceId last, FunctionId callee, Key key);
  int64_t MemberOffset(Target target) const;
  Targets& Facts(InstanceId instance, InstId inst);

  bool GivesUp() const;
  void Solve();
  void Walk(InstanceId start);
  void Settle();
  void Visit(InstanceId instance, InstId inst);
  Targets VisitVar(InstanceId instance, InstId inst);
  Targets VisitMemoryOp(InstanceId instance, InstId inst);
  void Pun(const Target& target, TypeId accessed);
  Targets VisitIntegerToPointer(InstanceId instance, InstId inst) const;
  InstanceId BindCall(InstanceId instance, InstId inst);
  Targets VisitComposite(InstanceId instance, InstId inst);

  Targets Reachable(const Targets& targets, TypeId type) const;
  Targets Forged() const;
  void Observe(const Targets& targets);
  void Expose(const Targets& targets);
  void GrowFacts(InstanceId instance, InstId inst, const Targets& more);
  void GrowResult(InstanceId instance, const Targets& more);
  void GrowContents(RootId root, const Targets& more);

  const Module& module_;
  PlainTypes& plain_;
  RawPointers& raw_;
  const bool has_device_addresses_;
  const Grain grain_;
  int64_t budget_;  // How many more instructions new instances may add.
  uint64_t max_fine_steps_ = 0;
  Budget steps_{limits::kMaxPointerSteps,
                "finding what the pointers may point to takes more steps"};

  std::deque<Root> roots_;
  IdMap<GlobalId, RootId> global_roots_;
  std::deque<Instance> instances_;
  std::map<Key, InstanceId> instances_by_key_;
  // Keyed by function and kernel.
  std::map<std::pair<FunctionId, int64_t>, InstanceId> keepers_, shared_instances_;
  std::map<std::pair<InstanceId, InstId>, RootId> local_roots_;
  std::vector<InstanceId> kernels_, live_;
  std::vector<ir::CallGraph::Uses> kernel_uses_;
  Targets exposed_;  // The roots whose addresses may have been read as integers.

  std::optional<Worklist> worklist_;  // Used from the second round on.
  uint32_t round_ = 0;
  uint32_t kernel_ = 0;  // The kernel that is being walked.
  bool changed_ = false;
};

}  // namespace refract::passes::pointers
