// Counts a compile's work, so that a host can give it a budget or cancel it.
//
// A unit is roughly one step over one token, expression or instruction. The count depends only on
// the source and the options, and never on a clock. Little code needs to count for itself, because
// creating an instruction or a constant, walking a function and spending a Budget all do. A new
// loop needs a call only if it can run for long without any of those.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

#include "refract/diagnostic.h"

namespace refract {

// Ends a compile whose budget is spent, or that was cancelled. It is not a Refusal, so that code
// which recovers from those lets it pass.
class Interruption : public std::runtime_error {
 public:
  Interruption(DiagnosticCode code, const std::string& message)
      : std::runtime_error(message), code_(code) {}
  DiagnosticCode code() const { return code_; }

 private:
  DiagnosticCode code_;
};

// The work of one call of the API. A call runs on one thread, so the code that counts finds the
// meter through that thread, instead of every function of the compiler passing it along.
class WorkMeter {
 public:
  // Makes a meter the thread's own while this object lives. With null, nothing is counted.
  class Scope {
   public:
    explicit Scope(WorkMeter* meter) : outer_(std::exchange(current_, meter)) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { current_ = outer_; }

   private:
    WorkMeter* outer_;
  };

  // As in Options, a `budget` of 0 is none, and `cancel` may be null.
  WorkMeter(uint64_t budget, const std::atomic<bool>* cancel) : budget_(budget), cancel_(cancel) {}

  static WorkMeter* current() { return current_; }

  // Counts the units, and returns false if the compile must end. It stays false from then on.
  bool TrySpend(uint64_t units);
  // Throws the Interruption that says why TrySpend returned false.
  [[noreturn]] void Interrupt() const;

 private:
  // The Clang module has its own copy of this variable, so it opens its own Scope.
  static constinit inline thread_local WorkMeter* current_ = nullptr;

  uint64_t budget_;
  const std::atomic<bool>* cancel_;
  uint64_t spent_ = 0;
  bool is_cancelled_ = false;
};

// Counts work, and throws an Interruption if the compile must end.
void SpendWork(uint64_t units);

// Counts work where nothing may throw, such as in a callback from Clang. If it returns false, stop
// soon, and then call SpendWork to throw.
bool TrySpendWork(uint64_t units);

// Counts one item of a hot loop, given its number in a sequence. Every 64th item pays for a whole
// batch, so the others cost only a test.
inline void CountWork(size_t item) {
  constexpr size_t kBatch = 64;
  if (item % kBatch == kBatch - 1) [[unlikely]] {
    SpendWork(kBatch);
  }
}

}  // namespace refract
