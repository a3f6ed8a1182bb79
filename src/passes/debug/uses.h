#pragma once

#include "ir/builder.h"

namespace refract::passes::debug {

// How the program itself uses each value of a function. Make it before any check is added.
class Uses {
 public:
  explicit Uses(const ir::Function& function);

  // These give no instruction if there is no such user.
  InstId FirstUser(InstId inst) const { return uses_.Get(inst).first; }
  InstId OnlyUser(InstId inst) const {
    return uses_.Get(inst).is_shared ? InstId() : FirstUser(inst);
  }
  // Whether the pointer, and every path that starts from it, is only read and written.
  bool IsOnlyDereferenced(InstId pointer) const { return !uses_.Get(pointer).escapes; }

  // A program may compute a bad value and then throw it away, as `select(0, a / b, b != 0)` does.
  // So this follows the instruction's result for as long as it has one user, and moves the builder
  // there. It returns a condition that holds if `failed` does and no `select` on the way dropped
  // the value. `failed` emits its code at the new position.
  template <typename Failed>
  Value IfUsed(Builder& builder, InstId inst, Failed failed) const {
    const ValueList kept = MoveToUse(builder, inst);
    Value condition = failed();
    for (const Value one : kept) condition = builder.Emit(Op::kAnd, {condition, one});
    return condition;
  }

 private:
  struct Use {
    InstId first;
    bool is_shared = false;
    bool escapes = false;
  };

  ValueList MoveToUse(Builder& builder, InstId inst) const;

  IdMap<InstId, Use> uses_;
};

}  // namespace refract::passes::debug
