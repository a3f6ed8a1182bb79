#pragma once

#include <cstdint>
#include <vector>

#include "base/id.h"
#include "base/union_find.h"
#include "passes/pointers/analysis/raw_pointers.h"
#include "passes/pointers/vocabulary.h"

namespace refract::passes::pointers {

// Finds the pointers into device memory that nothing writes during a launch. A driver can move a
// load through such a pointer past any store, so it can keep many loads in flight at once.
//
// We put two pointers in one group if one is computed from the other. A group is read-only if the
// code only loads through it, and all its pointers come from the kernels' buffer parameters. A
// pointer that is loaded from memory or made from a number could point into any buffer, so if the
// code may write through one, no group is read-only.
class ReadOnlyPointers {
 public:
  // Without `has_disjoint_buffers`, one argument may write what another reads, and so no pointer is
  // read-only.
  ReadOnlyPointers(const Module& module, const RawPointers& raw, bool has_disjoint_buffers);

  bool Has(FunctionId function, Value pointer);

 private:
  using Node = uint32_t;
  // The group of the pointers whose origin we do not know.
  static constexpr Node kUnknown = 0;

  bool MayReachDevice(TypeId type) const;
  Node NodeOf(FunctionId function, Value value);
  Node ResultOf(FunctionId function) const;
  void FindBuffers();
  void VisitResult(FunctionId id, InstId inst);
  void VisitOperand(FunctionId id, InstId inst, uint32_t index);

  const Module& module_;
  const RawPointers& raw_;
  // Each function has a node for its result, and then one for each instruction.
  UnionFind groups_;
  IdMap<FunctionId, Node> result_nodes_;
  std::vector<bool> is_buffer_;     // Whether the node is a kernel's parameter for a buffer.
  std::vector<Node> written_;       // The pointers through which memory may be written.
  std::vector<bool> is_read_only_;  // For each group. It is empty if no group is read-only.
};

}  // namespace refract::passes::pointers
