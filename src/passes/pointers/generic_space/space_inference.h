#pragma once

#include <cstdint>

#include <vector>

#include "base/id.h"
#include "base/small_vector.h"
#include "ir/module.h"

namespace refract::passes {

// Infers spaces as ML infers types. Each `generic` in the type of a value is a variable, and
// instructions equate variables or let a space reach one. The variables in a function's
// signature that stay free are chosen by each call. A struct's member has one for the whole module.
class SpaceInference {
 public:
  using Variable = uint32_t;
  // For one type, from the outermost pointer in. They stop at a struct.
  using Variables = SmallVector<Variable, 2>;

  // The functions must be in Prune's order, and no operand a constant that has variables.
  explicit SpaceInference(const ir::Module& module);

  static uint32_t CountVariables(const ir::Types& types, ir::TypeId type);

  Variables Of(ir::FunctionId function, ir::Value value);
  Variables OfMember(ir::TypeId type, uint32_t index);
  Variables OfResult(ir::FunctionId function) const;
  // The parameters' and then the result's, and what a call has in their places.
  Variables OfSignature(ir::FunctionId function);
  Variables OfCall(ir::FunctionId caller, ir::InstId call);

  // The same for all variables that are equal.
  Variable Find(Variable variable);
  // Generic if several spaces reach it, and private if none does.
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
  // A union-find whose roots are the lowest numbers, which are the module's own variables.
  std::vector<Variable> parents_;
  std::vector<uint32_t> spaces_;  // For each root, a bit for each space that reaches it.
  bool makes_pointers_ = false;
  Variable first_local_ = 0;
  IdMap<ir::TypeId, std::vector<Variable>> members_;
  IdMap<ir::GlobalId, Variable> globals_;
  IdMap<ir::FunctionId, IdMap<ir::InstId, Variable>> insts_;
  IdMap<ir::FunctionId, Variable> results_;
};

}  // namespace refract::passes
