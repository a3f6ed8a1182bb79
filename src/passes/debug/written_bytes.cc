#include "passes/debug/written_bytes.h"

#include "ir/ops/formula.h"
#include "passes/debug/helpers.h"

namespace refract::passes::debug {
namespace {

using enum ir::Op;

// The usual `int i; i = 0;` needs no checks.
bool IsWrittenFirst(const ir::Function& function, InstId var, const Uses& uses) {
  const InstId first = uses.FirstUser(var);
  return !first || (function.op(first) == kStore && function.operand(first, 0) == var &&
                    function.parent(first) == function.parent(var));
}

// Returns `count` ones that start at `bit`, modulo 32. The count is from 1 to 32.
Value MaskOf(Builder& builder, Value bit, Value count) {
  const ir::Formula f(builder);
  const Value ones = f(kShr, {builder.U32(UINT32_MAX), f(kSub, {builder.U32(32), count})});
  return f(kShl, {ones, f(kAnd, {bit, builder.U32(31)})});
}

}  // namespace

WrittenBytes::WrittenBytes(ir::Module& module)
    : module_(module),
      bits_(AddPrivate(module, "written_bytes", module.types.Array(ir::kU32, kWords))) {}

Value WrittenBytes::Declare(Builder& builder, InstId var, const Uses& uses) {
  const ir::Function& function = builder.function();
  const uint32_t words = (module_.types.Stride(builder.TypeInfo(var).element) / kWordBits) + 1;
  if (function[var].operand_count != 0 || !function.name_of(var) || words > kWords - used_words_ ||
      IsWrittenFirst(function, var, uses)) {
    return builder.U32(0);
  }
  const uint32_t first = used_words_;
  used_words_ += words;
  for (uint32_t word = first; word < used_words_; ++word) {
    builder.Store(builder.AccessElement(bits_, word), builder.U32(0));
  }
  return builder.U32(Place::kPrivateTag + (first * kWordBits));
}

Value WrittenBytes::WordOf(Builder& builder, Value bit) const {
  return builder.Emit(kAccess, {bits_, builder.Emit(kDiv, {bit, builder.U32(kWordBits)})});
}

template <typename Body>
Value WrittenBytes::Call(Builder& builder, FunctionId& id, std::string_view name, TypeId result,
                         Values arguments, Body body) {
  const auto define = [&](Builder& b, Values x) {
    const ir::Formula f(b);
    const Value is_other = f(kEq, {f(kAnd, {x[0], b.U32(Place::kPrivateTag)}), b.U32(0)});
    ReturnIf(b, is_other, ValueList(result == ir::kVoid ? 0 : 1, module_.Bool(false)));
    body(b, f(kAdd, {f(kAnd, {x[0], b.U32(Place::kUntagged)}), x[1]}), x[2]);
  };
  return builder.Call(
      DefineOnce(id, module_, name, result,
                 {{"shadow", ir::kU32}, {"offset", ir::kU32}, {"bytes", ir::kU32}}, define),
      arguments);
}

void WrittenBytes::Write(Builder& builder, const Place& place, uint32_t bytes, bool is_short) {
  const auto set = [&](Builder& b, Value bit, Value count) {
    const Value word = WordOf(b, bit);
    b.Store(word, b.Emit(kOr, {b.Load(word), MaskOf(b, bit, count)}));
  };
  const auto set_each = [&](Builder& b, Value first, Value count) {
    b.For(first, b.Emit(kAdd, {first, count}), b.U32(1), [&](Value bit) { set(b, bit, b.U32(1)); });
  };
  const ValueList arguments = {place.shadow, place.offset, builder.U32(bytes)};
  if (is_short) {
    Call(builder, write_short_, "mark_written", ir::kVoid, arguments, set);
  } else {
    Call(builder, write_, "mark_each_written", ir::kVoid, arguments, set_each);
  }
}

Value WrittenBytes::IsUnwritten(Builder& builder, const Place& place, uint32_t bytes) {
  const auto test = [&](Builder& b, Value bit, Value count) {
    const Value written = b.Emit(kAnd, {b.Load(WordOf(b, bit)), MaskOf(b, bit, count)});
    b.Emit(kReturn, {b.Emit(kEq, {written, b.U32(0)})});
  };
  return Call(builder, is_unwritten_, "is_unwritten", ir::kBool,
              {place.shadow, place.offset, builder.U32(bytes)}, test);
}

}  // namespace refract::passes::debug
