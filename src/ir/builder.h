#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/span.h"
#include "ir/folder.h"
#include "ir/function.h"
#include "ir/module.h"

namespace refract::ir {

// Adds instructions at a position in a function. It does not optimize, except that Splat, Extract,
// Construct, Convert and Bitcast return an existing value or a constant when they can.
//
// C++ leaves the order in which arguments are evaluated to the compiler, and our output must not
// depend on that. So at most one argument of a call may emit instructions. A braced operand list is
// safe, because its elements are evaluated in order.
class Builder {
 public:
  // Starts at the end of the function's body.
  Builder(Module& module, Function& function);
  // Makes a builder that emits nothing. It folds each op, whose operands must be known constants,
  // and keeps the first error in fold_error().
  explicit Builder(Module& module);

  Module& module() const { return module_; }
  Types& types() const { return module_.types; }
  Function& function() const { return *function_; }
  TypeId TypeOf(Value value) const;
  Type TypeInfo(Value value) const { return module_.types[TypeOf(value)]; }
  FoldError fold_error() const { return fold_error_; }

  // Where new instructions go. MoveBefore and MoveAfter also adopt that instruction's span.

  struct Position {
    BlockId block;
    InstId before;  // None means the block's end.
  };
  Position position() const { return position_; }
  void MoveTo(Position position) { position_ = position; }
  void MoveToStart(BlockId block) { position_ = {block, function()[block].first}; }
  void MoveToEnd(BlockId block) { position_ = {block, {}}; }
  void MoveBefore(InstId inst);
  void MoveAfter(InstId inst);
  void SetSpan(Span span) { span_ = span; }
  Span span() const { return span_; }

  // Any op.

  // The result's type follows from the operands.
  Value Emit(Op op, Values operands = {}, Flags flags = Flags::kNone);
  // For the ops whose result type must be given: see ResultType in typing.h.
  Value Emit(Op op, TypeId type, Values operands, Flags flags = Flags::kNone);
  // Names an instruction's result, and returns it. Other values stay as they are.
  Value Named(std::string_view name, Value value);

  // Values.

  Value U32(uint32_t value) { return module_.U32(value); }
  // These make a constant of the same scalar or vector type as `model`.
  Value Like(Value model, int64_t value) { return module_.Number(TypeOf(model), value); }
  Value FloatLike(Value model, double value) { return module_.Float(TypeOf(model), value); }
  // Repeats a scalar in `lanes` lanes. Returns it unchanged if it is a vector or `lanes` is 1.
  Value Splat(Value scalar, uint32_t lanes);
  Value Extract(Value composite, uint32_t index);
  Value Swizzle(Value vector, std::span<const uint32_t> lanes);
  Value Construct(TypeId type, Values elements);
  // These emit nothing if the value has the type already. Convert also takes matrices.
  Value Convert(TypeId type, Value value);
  Value Bitcast(TypeId type, Value value);

  // Memory.

  Value Var(TypeId type, Value initial = {});
  Value Load(Value pointer) { return Emit(Op::kLoad, {pointer}); }
  void Store(Value pointer, Value value) { Emit(Op::kStore, {pointer, value}); }
  Value AccessElement(Value pointer, uint32_t index) {
    return Emit(Op::kAccess, {pointer, U32(index)});
  }

  // Emits an op such as texture_size, which needs no operands but a texture and perhaps a level.
  Value QueryTexture(Op op, Value texture, Value level = {});

  // Control flow. The position stays after the new instruction; use Within to fill its blocks.

  Value Call(FunctionId callee, Values arguments = {});
  InstId If(Value condition, TypeId result = kVoid);
  InstId Loop(Flags flags = Flags::kNone);
  InstId Switch(Value selector);
  BlockId AddCase(InstId switch_inst, Values labels, bool is_default = false);

  // Runs `fill` at the end of a block, then comes back.
  template <typename Fill>
  void Within(BlockId block, Fill fill) {
    const Position saved = position_;
    MoveToEnd(block);
    fill();
    position_ = saved;
  }

  template <typename Then>
  void IfThen(Value condition, Then then) {
    Within(function().first_block(If(condition)), then);
  }

  // Both callbacks return the value to yield, which is ignored if `result` is void.
  template <typename Then, typename Else>
  Value IfElse(Value condition, TypeId result, Then then, Else otherwise) {
    const InstId inst = If(condition, result);
    const auto yield = [&](Value value) {
      if (result != kVoid) Emit(Op::kYield, {value});
    };
    Within(function().first_block(inst), [&] { yield(then()); });
    Within(function().second_block(inst), [&] { yield(otherwise()); });
    return inst;
  }

  // for (i = first; i < limit; i += step) body(i), in u32.
  template <typename Body>
  void For(Value first, Value limit, Value step, Body body) {
    const Value counter = Named("i", Var(kU32, first));
    const InstId loop = Loop();
    Within(function().first_block(loop), [&] {
      Emit(Op::kBreakUnless, {Emit(Op::kLt, {Load(counter), limit})});
      body(Load(counter));
    });
    Within(function().second_block(loop),
           [&] { Store(counter, Emit(Op::kAdd, {Load(counter), step})); });
  }

 private:
  Value Evaluate(Op op, TypeId type, Values operands);

  Module& module_;
  Function* function_ = nullptr;
  Position position_;
  Span span_;
  FoldError fold_error_ = FoldError::kNone;
};

}  // namespace refract::ir
