#pragma once

#include <cstdint>
#include <vector>

#include "base/id.h"
#include "base/union_find.h"
#include "ir/op_table.h"
#include "passes/pointers/analysis/address_numbers.h"
#include "passes/pointers/analysis/plain_types.h"
#include "passes/pointers/vocabulary.h"

namespace refract::passes::pointers {

// Most pointers are typed access paths, which logical addressing accepts as they are. This class
// finds the "raw" ones: every other pointer, and any pointer that may point into the same variable
// as a raw one. The rest of the pass looks only at those.
class RawPointers {
 public:
  // What one function does with raw pointers.
  struct Summary {
    // The parameters and instructions that take or give a raw pointer or a type that is not plain,
    // and all calls. In program order.
    std::vector<InstId> insts;
    IdMap<InstId, uint32_t> positions;  // Each instruction's index in `insts`.
    // The function or a callee gets pointers from memory or from integers, so a call's arguments do
    // not show all that it can reach.
    bool reads_pointers = false;
    bool passes_pointers = false;  // The function or a callee passes raw pointers in a call.
    AddressNumbers numbers;
  };

  // The module's functions must be in Prune's order.
  RawPointers(const Module& module, PlainTypes& plain);

  const Summary& operator[](FunctionId function) { return summaries_[function]; }
  bool IsRaw(FunctionId function, Value value);
  // Whether the value is a local that holds one pointer, and is only ever loaded and stored.
  bool IsPointerVariable(FunctionId function, Value value) const;

 private:
  using Node = uint32_t;
  static constexpr Node kRaw = 0;

  bool IsPointer(FunctionId function, Value value) const;
  Node NodeOf(FunctionId function, Value value) const;

  bool NeedsRewriting(TypeId variable);
  void ClassifyGlobals();
  void Classify(FunctionId id, InstId inst);
  bool Matters(FunctionId function, Value value);
  void Summarize(FunctionId id);

  const Module& module_;
  PlainTypes& plain_;
  // Sets of globals and instructions. The raw ones are in the same set as kRaw.
  UnionFind sets_;
  std::vector<bool> address_taken_;
  IdMap<FunctionId, Node> first_nodes_;
  IdMap<GlobalId, Node> global_nodes_;
  IdMap<FunctionId, Summary> summaries_;
};

// A "table" is a constant variable with an initializer. The other globals in the constant space are
// kernel parameters, which have a binding and become storage buffers.
inline bool IsTable(const Module& module, GlobalId global) {
  return module.types[module[global].type].space == Space::kConstant && !module[global].binding;
}

// This pass leaves a large table in the private space, marked so that the back end moves it
// to a buffer.
inline bool IsLargeTable(const Module& module, GlobalId global) {
  constexpr uint32_t kMaxPrivateBytes = 256;
  return IsTable(module, global) &&
         module.types[module.types.Pointee(module[global].type)].size > kMaxPrivateBytes;
}

// The space in which logical addressing declares the global.
Space LogicalSpace(const Module& module, GlobalId global);

// Whether the instruction takes a union value apart, or makes one.
bool WorksOnUnion(const Module& module, const Function& function, InstId inst);

// The ops whose first operand is a pointer to memory that they use.
inline constexpr ir::OpSet kMemoryOps = ir::OpSet{Op::kLoad, Op::kStore} | ir::kAtomicOps;

}  // namespace refract::passes::pointers
