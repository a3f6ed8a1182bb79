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

struct Root {
  Space space = Space::kFunction;
  TypeId type;
  GlobalId global;  // Either this, or the next two.
  InstanceId owner;
  InstId var;

  Targets contents;          // Of all the pointers that are stored in it.
  bool is_punned = false;    // Some access has no typed path, so pointers and numbers may mix.
  bool needs_words = false;  // The device cannot declare its type, or only numbers are punned.
  bool is_shared = false;    // A local that another instance accesses.
  bool is_observed = false;  // The program looks at its address.

  // Whether it is declared as an array of words.
  bool is_words() const { return is_punned || needs_words; }
};

inline bool IsBuffer(const Module& module, const Root& root) {
  return root.global && module[root.global].binding;
}
inline bool IsProgramData(const Module& module, const Root& root) {
  return root.global && module[root.global].role == HiddenArgument::Kind::kProgramData;
}

// A function, as it is called with pointers into certain roots.
struct Instance {
  using Key = std::vector<int64_t>;

  FunctionId function;
  InstanceId keeper;                // Whose locals it uses.
  std::vector<Targets> targets;     // For each of the summary's instructions.
  std::vector<InstanceId> callees;  // Likewise.
  Targets result;
  const Key* key = nullptr;  // By which calls find it, if they can.
  uint32_t callers = 0;      // How often a call has been bound to it.
  uint32_t round = 0;        // The last that reached it,
  uint32_t kernel = 0;       // and from where.
};

// Finds the targets of every raw pointer, and of the pointers inside every composite value.
//
// The analysis ignores the order of instructions, but it tells fields and calls apart.
// Each call is bound to an instance for its arguments' roots, which grows with them unless another
// call shares it. Facts only grow, and the program is walked until they stop. An instance that the
// last round did not reach is forgotten.
//
// New instances have new locals, which may call for new instances without end. So a fine analysis
// gives up when it grows costly, and a coarse one starts again. There a kernel's instances of one
// function have the same locals, and past the budget its further calls share one instance.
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
  // For a pointer variable, the targets of what it holds.
  Targets TargetsOf(InstanceId instance, Value value) const;
  InstanceId CalleeOf(InstanceId instance, InstId call) const;

  // How a typed root is reached: `path` leads to `base`, and `accesses` lead on from there.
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
  int64_t budget_;  // In instructions.
  uint64_t max_fine_steps_ = 0;
  Budget steps_{16'000'000, "finding what the pointers may point to takes more steps"};

  std::deque<Root> roots_;
  IdMap<GlobalId, RootId> global_roots_;
  std::deque<Instance> instances_;
  std::map<Key, InstanceId> instances_by_key_;
  // By their function and kernel.
  std::map<std::pair<FunctionId, int64_t>, InstanceId> keepers_, shared_instances_;
  std::map<std::pair<InstanceId, InstId>, RootId> local_roots_;
  std::vector<InstanceId> kernels_, live_;
  std::vector<ir::CallGraph::Uses> kernel_uses_;
  Targets exposed_;  // Roots whose addresses may have become bits.

  std::optional<Worklist> worklist_;  // From the second round on.
  uint32_t round_ = 0;
  uint32_t kernel_ = 0;  // The one being walked.
  bool changed_ = false;
};

inline constexpr ir::OpSet kComparisons = ir::OpSet::Range(Op::kEq, Op::kGe);

}  // namespace refract::passes::pointers
