#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/id.h"
#include "passes/pointers/analysis/plain_types.h"
#include "passes/pointers/analysis/points_to.h"
#include "passes/pointers/analysis/raw_pointers.h"
#include "passes/pointers/analysis/read_only_pointers.h"
#include "passes/pointers/rewrite/address.h"
#include "passes/pointers/rewrite/root_storage.h"
#include "passes/pointers/vocabulary.h"

namespace refract::passes::pointers {

// What all instances share.
struct Resolution {
  Module& module;
  PlainTypes& plain;
  RawPointers& raw;
  const PointsTo& points_to;
  ReadOnlyPointers& read_only;
  RootStorage& storage;
  IdMap<InstanceId, FunctionId> functions;
};

// Writes the function for one instance. The functions of its callees must exist already. The new
// function starts as a copy of the source function, with the same ids, and the source function
// stays unchanged so that we can consult it.
//
// instance_writer.cc rewrites the instructions that compute pointers, and memory_access.cc those
// that access memory.
class InstanceWriter {
 public:
  InstanceWriter(Resolution& resolution, InstanceId instance);
  FunctionId Write();

 private:
  void RewriteParameter(InstId inst);
  void Rewrite(InstId inst);
  void RewriteCast(InstId inst);
  void RewriteCall(InstId inst);
  void RewritePointerVariable(InstId inst, InstId variable);
  void RewriteOther(InstId inst);

  void RewriteVar(InstId inst);
  void RewriteUnionOp(InstId inst);
  void RewriteMemoryOp(InstId inst);
  Value Dispatch(InstId inst, std::span<const RootId> roots, const ValueList& values);
  Value AccessTyped(InstId inst, RootId root, const ValueList& values);
  Value AccessWords(InstId inst, RootId root, const ValueList& values);
  uint32_t AlignmentOf(InstId inst, RootId root) const;

  TypeId SourceType(Value value) const { return module_.TypeOf(source_, value); }
  bool IsRaw(Value value) const { return resolution_.raw.IsRaw(source_id_, value); }
  Targets TargetsOf(Value value) const { return points_to_.TargetsOf(instance_, value); }
  Address AddressOf(Value pointer);
  Address AddressOf(Target exact);
  AddressArithmetic ArithmeticFor(Value pointer) { return {builder_, TargetsOf(pointer)}; }
  Value PointsInto(Value pointer, RootId root);

  // The "compact" form of a pointer in a parameter, result or pointer variable is just the offset
  // if there is only one possible root, and otherwise vec2<u32>(offset, tag).
  TypeId CompactType(TypeId type, const Targets& targets);
  Value Compact(Value value, const Targets& targets);
  Address Expand(Value compact, const Targets& targets);
  void Retype(InstId inst, const Targets& targets);

  // Twin returns a value of the source function in its twin type (see plain_types.h). SetResult and
  // SetAddress record what replaces an instruction.
  Value Twin(Value value);
  void SetResult(InstId inst, Value twin);
  void SetAddress(InstId inst, const Address& address);

  Resolution& resolution_;
  Module& module_;
  const PointsTo& points_to_;
  const InstanceId instance_;
  const FunctionId source_id_, id_;
  const Function& source_;
  Function& function_;
  Builder builder_;
  IdMap<InstId, Address> addresses_;
  std::vector<InstId> obsolete_;
};

}  // namespace refract::passes::pointers
