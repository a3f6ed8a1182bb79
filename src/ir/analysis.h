// Facts that passes and writers compute when they want them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/id.h"
#include "ir/module.h"

namespace refract::ir {

IdMap<InstId, uint32_t> CountUses(const Function& function);

// Whether the instruction must run even if nothing uses its result.
bool HasSideEffects(const Function& function, InstId inst);

// Where a chain of access and let starts: a var, a parameter, a global or a raw pointer op.
Value RootOf(const Function& function, Value pointer);

// Whether control can run off the end of the block.
bool ReachesEnd(const Function& function, BlockId block);

// The function of each entry point.
std::vector<FunctionId> EntryFunctions(const Module& module);

// What each function refers to directly. It is a snapshot: later edits do not show.
class CallGraph {
 public:
  struct Reach {
    std::vector<FunctionId> functions;  // Callees before their callers, and so the roots last.
    std::vector<GlobalId> globals;      // In order of id.
  };

  struct Uses {
    std::vector<GlobalId> globals;  // In order of id.
    OpSet ops;
  };

  explicit CallGraph(const Module& module);

  // All that the roots use, in time proportional to the answer. Refuses recursion.
  Reach From(std::span<const FunctionId> roots);
  Reach From(FunctionId root) { return From({&root, 1}); }
  // What each entry point uses, without walking the functions that they share more than once.
  std::vector<Uses> OfEntryPoints();

 private:
  struct Node {
    // Ranges of calls_ and of mentions_.
    uint32_t first_call = 0, end_call = 0;
    uint32_t first_mention = 0, end_mention = 0;
    OpSet ops;
    uint32_t entered = 0;  // The last search that got here, and the last that left.
    uint32_t left = 0;
  };

  struct Call {
    FunctionId callee;
    InstId inst;
  };

  void Scan(FunctionId id);
  std::span<const GlobalId> MentionsOf(FunctionId id) const;
  std::vector<FunctionId> CalleesFirst(std::span<const FunctionId> roots);
  std::vector<GlobalId> WithInitializers(std::vector<GlobalId> mentioned);

  const Module& module_;
  IdMap<FunctionId, Node> nodes_;
  std::vector<Call> calls_;
  std::vector<GlobalId> mentions_;
  IdMap<GlobalId, uint32_t> global_seen_;
  IdMap<ConstantId, bool> address_free_;
  uint32_t search_ = 0;
};

}  // namespace refract::ir
