#include "passes/debug/faults.h"

#include "passes/debug/helpers.h"

namespace refract::passes::debug {

using enum ir::Op;
namespace layout = fault_layout;

void FaultSlot::Record(Builder& builder, const Fault& fault) {
  REFRACT_CHECK(fault.words.size() <= layout::kMostValues);
  ir::Module& module = builder.module();
  const TypeId four = module.types.Vector(ir::kU32, kLanes);
  if (!head_) head_ = AddPrivate(module, "fault", four);
  const Value zero = builder.U32(0);
  const Value is_first = builder.Emit(kEq, {builder.Extract(builder.Load(head_), 0), zero});
  builder.IfThen(is_first, [&] {
    const auto or_zero = [&](Value value) { return value ? value : zero; };
    builder.Store(head_, builder.Construct(four, {fault.message, or_zero(fault.other_message),
                                                  or_zero(fault.other_invocation), zero}));
    ValueList words = fault.words;
    while (words.size() % kLanes != 0) words.push_back(zero);
    for (size_t index = 0; index < words.size() / kLanes; ++index) {
      if (index == values_.size()) values_.push_back(AddPrivate(module, "fault_values", four));
      builder.Store(values_[index], builder.Construct(four, {&words[index * kLanes], kLanes}));
    }
  });
}

template <typename More>
void FaultSlot::Claim(Builder& builder, Value message, More more) {
  const Value was_taken = buffer_.Atomic(
      builder, kAtomicExchange, builder.U32(first_word_ + layout::kIsTaken), {builder.U32(1)});
  builder.IfThen(builder.Emit(kEq, {was_taken, builder.U32(0)}), [&] {
    buffer_.Write(builder, builder.U32(first_word_ + layout::kMessage), message);
    const auto write = [&](uint32_t word, Value vector, uint32_t lane) {
      buffer_.Write(builder, builder.U32(first_word_ + word), builder.Extract(vector, lane));
    };
    const Value invocation = buffer_.Invocation(builder);
    for (const uint32_t axis : {0, 1, 2}) write(layout::kInvocation + axis, invocation, axis);
    more(write);
  });
}

void FaultSlot::PublishAtOnce(Builder& builder, Value message) {
  const auto body = [&](Builder& b, Values x) { Claim(b, x[0], [](const auto& /*write*/) {}); };
  builder.Call(DefineOnce(publish_at_once_, builder.module(), "publish_message", ir::kVoid,
                          {{"message", ir::kU32}}, body),
               {message});
}

void FaultSlot::Publish(Builder& builder) {
  if (!head_) return;
  const auto body = [&](Builder& b, Values /*parameters*/) {
    const Value head = b.Load(head_);
    const Value message = b.Extract(head, 0);
    ReturnIf(b, b.Emit(kEq, {message, b.U32(0)}));
    Claim(b, message, [&](const auto& write) {
      write(layout::kOtherMessage, head, 1);
      write(layout::kOtherInvocation, head, 2);
      uint32_t word = layout::kValues;
      for (const Value variable : values_) {
        const Value values = b.Load(variable);
        for (uint32_t lane = 0; lane < kLanes; ++lane) write(word++, values, lane);
      }
    });
  };
  builder.Call(DefineOnce(publish_, builder.module(), "publish_fault", ir::kVoid, {}, body));
}

}  // namespace refract::passes::debug
