#pragma once

#include <array>

#include "base/fault_layout.h"
#include "passes/debug/report_buffer.h"

namespace refract::passes::debug {

// The values of a report at run time. ReportBuffer::AddMessage makes the messages.
struct Fault {
  Value message;
  ValueList words;                        // What the message's conversions take.
  Value other_message, other_invocation;  // The earlier access of a race.
};

// Keeps an invocation's first fault in private variables, until it is published in the buffer.
class FaultSlot {
 public:
  // `first_word` is the fault's place in the buffer.
  FaultSlot(ReportBuffer& buffer, uint32_t first_word) : buffer_(buffer), first_word_(first_word) {}

  bool is_used() const { return static_cast<bool>(head_); }
  void Record(Builder& builder, const Fault& fault);
  // Publishes a fault that has no values, for an invocation that may never reach its end.
  void PublishAtOnce(Builder& builder, Value message);
  // Publishes what was recorded. Every Record must have been emitted by now.
  void Publish(Builder& builder);

 private:
  static constexpr uint32_t kLanes = 4;

  // Emits `more` where this invocation has won the fault's place in the buffer.
  template <typename More>
  void Claim(Builder& builder, Value message, More more);

  ReportBuffer& buffer_;
  uint32_t first_word_;
  Value head_;        // Holds the two messages and the other invocation.
  ValueList values_;  // Each of these variables holds kLanes words.
  FunctionId publish_, publish_at_once_;
};

}  // namespace refract::passes::debug
