#pragma once

#include <map>
#include <utility>

#include "base/id.h"
#include "passes/pointers/analysis/plain_types.h"
#include "passes/pointers/analysis/points_to.h"
#include "passes/pointers/vocabulary.h"

namespace refract::passes::pointers {

// The variables that stand for roots once pointers are resolved. Each is declared when it is first
// asked for, with the twin of its root's type or, if the root is punned, as words.
class RootStorage {
 public:
  RootStorage(Module& module, PlainTypes& plain, const PointsTo& points_to, bool has_views)
      : module_(module), plain_(plain), points_to_(points_to), has_views_(has_views) {}

  // Returns a pointer to the variable. A local that is not shared may be asked for only by its
  // owner.
  Value Variable(Builder& builder, RootId id);
  // Returns a punned root as an array of `cell`, or an absent value if it cannot be viewed that
  // way.
  Value View(Builder& builder, RootId id, TypeId cell);
  // The u32 that tells pointers into this root from others.
  Value Tag(Builder& builder, RootId id);

  Value TwinOfConstant(Value constant);
  // Converts a constant of the root's type to the type of its variable.
  Value InitialValue(RootId id, Value constant);

 private:
  TypeId VariableType(const Root& root);
  Value DeclareLocal(Builder& builder, const Root& root);
  GlobalId DeclareIdentity(GlobalId buffer);
  GlobalId Redeclare(GlobalId original, TypeId pointee, Value initializer);
  PlainTypes::TagOfGlobal TagOfGlobal() const;

  Module& module_;
  PlainTypes& plain_;
  const PointsTo& points_to_;
  bool has_views_;
  IdMap<RootId, Value> variables_;
  std::map<std::pair<RootId, TypeId>, GlobalId> views_;
  IdMap<RootId, GlobalId> identity_variables_;
};

}  // namespace refract::passes::pointers
