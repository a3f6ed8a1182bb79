#include "base/work.h"

#include "base/concat.h"

namespace refract {

bool WorkMeter::TrySpend(uint64_t units) {
  spent_ += units;
  // The flag carries no other data between the threads, so it needs no ordering.
  if (cancel_ != nullptr && cancel_->load(std::memory_order_relaxed)) is_cancelled_ = true;
  return !is_cancelled_ && (budget_ == 0 || spent_ <= budget_);
}

void WorkMeter::Interrupt() const {
  if (is_cancelled_) throw Interruption(DiagnosticCode::kCancelled, "the compile was cancelled");
  throw Interruption(DiagnosticCode::kWorkBudget,
                     Concat("the compile needs more work than its budget of ", budget_, " units"));
}

void SpendWork(uint64_t units) {
  if (!TrySpendWork(units)) WorkMeter::current()->Interrupt();
}

bool TrySpendWork(uint64_t units) {
  WorkMeter* meter = WorkMeter::current();
  return meter == nullptr || meter->TrySpend(units);
}

}  // namespace refract
