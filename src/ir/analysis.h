// Analyses of the IR. Nothing is cached: a pass or a writer runs one when it needs the answer.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/id.h"
#include "base/small_vector.h"
#include "ir/module.h"

namespace refract::ir {

IdMap<InstId, uint32_t> CountUses(const Function& function);

// Whether the instruction must run even if nothing uses its result.
bool HasSideEffects(const Function& function, InstId inst);

// Follows first operands back from the value, for as long as it is the result of one of `ops`. By
// default this finds the value behind the names that the source gave it.
Value LookThrough(const Function& function, Value value, const OpSet& ops = {Op::kLet});

// Follows `access` and `let` instructions back to the pointer that they start from: a var, a
// parameter, a global or the result of a raw pointer op.
Value RootOf(const Function& function, Value pointer);

// Whether control can run off the end of the block.
bool ReachesEnd(const Function& function, BlockId block);

// The function of each entry point.
std::vector<FunctionId> EntryFunctions(const Module& module);

// Records which functions and globals each function refers to. It is a snapshot, so it does not
// reflect later edits to the module. Call OfEntryPoints before making any.
class CallGraph {
 public:
  struct Reach {
    std::vector<FunctionId> functions;  // Callees come before their callers.
    std::vector<GlobalId> globals;      // In order of id.
  };

  struct Uses {
    std::vector<GlobalId> globals;  // In order of id.
    OpSet ops;
  };

  explicit CallGraph(const Module& module);

  // Returns everything that the roots use, directly or not, in time proportional to the answer.
  // Throws a Refusal if a call is recursive.
  Reach From(std::span<const FunctionId> roots);
  Reach From(FunctionId root) { return From({&root, 1}); }
  // Returns what each entry point uses. A function that several of them share is visited only once.
  std::vector<Uses> OfEntryPoints();

 private:
  struct Node {
    // Ranges of calls_ and of mentions_.
    uint32_t first_call = 0, end_call = 0;
    uint32_t first_mention = 0, end_mention = 0;
    uint32_t entered = 0;  // The latest search that entered this node.
    // The latest search that finished with this node. Entered but not left means recursion.
    uint32_t left = 0;
  };

  struct Call {
    FunctionId callee;
    InstId inst;
  };

  void Scan(FunctionId id);
  void ScanOperands(const Function& function, InstId inst);
  std::span<const GlobalId> MentionsOf(FunctionId id) const;
  std::vector<FunctionId> CalleesFirst(std::span<const FunctionId> roots);
  std::vector<GlobalId> WithInitializers(std::vector<GlobalId> mentioned);

  const Module& module_;
  IdMap<FunctionId, Node> nodes_;
  SmallVector<Call, 32> calls_;
  SmallVector<GlobalId, 64> mentions_;
  IdMap<GlobalId, uint32_t> global_seen_;
  IdMap<ConstantId, bool> address_free_;
  uint32_t search_ = 0;
};

}  // namespace refract::ir
