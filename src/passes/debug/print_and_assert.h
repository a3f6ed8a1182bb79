#pragma once

#include "passes/debug/faults.h"
#include "refract/options.h"

namespace refract::passes::debug {

// Replaces the calls that stand for WGSL's `print` and `assert`.
class PrintAndAssert {
 public:
  PrintAndAssert(ReportBuffer& buffer, FaultSlot& faults, const Options& options)
      : buffer_(buffer), faults_(faults), options_(options) {}

  static bool IsStandIn(const ir::Function& function) {
    return static_cast<bool>(function.intrinsic);
  }

  // The builder is just before the call.
  void Replace(Builder& builder, InstId call);

 private:
  // Shows the arguments from `first` on, as in "a = %d, b = %u".
  static std::string ShowArguments(Builder& builder, InstId call, uint32_t first, uint32_t limit,
                                   ValueList& words);
  void Print(Builder& builder, InstId call);
  void Assert(Builder& builder, InstId call);
  Value Reserve(Builder& builder, Value format, Value size);

  ReportBuffer& buffer_;
  FaultSlot& faults_;
  const Options& options_;
  FunctionId reserve_;
};

}  // namespace refract::passes::debug
