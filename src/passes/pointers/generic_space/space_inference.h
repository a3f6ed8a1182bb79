#pragma once

#include <cstdint>

#include <vector>

#include "base/id.h"
#include "base/small_vector.h"
#include "base/union_find.h"
#include "ir/module.h"

namespace refract::passes {

// Infers the spaces of generic pointers by unification, as ML infers types. Each `generic` in the
// type of a value is an inference variable. An instruction either equates two variables, or adds a
// space to the set that a variable may have. Variables in a function's signature that stay free are
// chosen anew by each call. A struct's member has the same variables throughout the module.
class SpaceInference {
 public:
  using Variable = uint32_t;
  // The variables of one type, from the outermost pointer inwards, not counting those inside
  // structs.
  using Variables = SmallVector<Variable, 2>;

  // The functions must be in Prune's order. No operand may be a constant with a generic pointer in
  // its type.
  explicit SpaceInference(const ir::Module& module);

  static uint32_t CountVariables(const ir::Types& types, ir::TypeId type);

  Variables Of(ir::FunctionId function, ir::Value value);
  Variables OfMember(ir::TypeId type, uint32_t index);
  Variables OfResult(ir::FunctionId function) const;
  // OfSignature returns the variables of the parameters and then of the result. OfCall returns the
  // caller's variables in the same positions.
  Variables OfSignature(ir::FunctionId function);
  Variables OfCall(ir::FunctionId caller, ir::InstId call);

  // Returns the representative of all the variables that are equal to this one.
  Variable Find(Variable variable) { return equal_.Find(variable); }
  // Returns kGeneric if the variable may have several spaces, and kFunction if no space reaches it.
  ir::Space SpaceOf(Variable variable);
  // Whether the module converts an integer to a generic pointer.
  bool makes_pointers() const { return makes_pointers_; }

 private:
  Variable Allocate(ir::TypeId type);
  Variables Range(Variable first, ir::TypeId type) const;
  Variables OfElement(ir::TypeId composite, Variables variables, ir::Value index);

  void Constrain(ir::FunctionId id, ir::InstId inst);
  void ConstrainCast(ir::TypeId from, const Variables& source, ir::TypeId to,
                     const Variables& result);
  void ConstrainCall(ir::FunctionId caller, ir::InstId call);
  void Equate(Variable a, Variable b);
  void AssumeStorage(ir::TypeId type, const Variables& variables, IdMap<ir::TypeId, bool>& seen);
  void Disguise(const Variables& variables);
  void Equate(const Variables& a, const Variables& b);

  const ir::Module& module_;
  // Members and globals have the lowest numbers, so a set whose root is below `first_local_` is
  // shared by the whole module.
  UnionFind equal_;
  std::vector<uint32_t> spaces_;  // For each root, a bit for each space that reaches it.
  bool makes_pointers_ = false;
  Variable first_local_ = 0;
  IdMap<ir::TypeId, std::vector<Variable>> members_;
  IdMap<ir::GlobalId, Variable> globals_;
  IdMap<ir::FunctionId, IdMap<ir::InstId, Variable>> insts_;
  IdMap<ir::FunctionId, Variable> results_;
};

}  // namespace refract::passes
