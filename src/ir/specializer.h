#pragma once

#include <map>
#include <utility>
#include <vector>

#include "base/budget.h"
#include "base/id.h"
#include "ir/module.h"

namespace refract::ir {

// Copies a function once for each signature with which it is called. A signature is whatever a pass
// must know about a call in order to rewrite the callee, such as the buffer that each argument
// points into. It can be any type that has `<`.
//
// A pass works down from the entry points, so it makes only the copies that are used:
//
//   for (const EntryPoint& entry : module.entry_points) specializer.Keep(entry.function);
//   specializer.Run([&](const auto& instance) {
//     // Adapt module[instance.id] to instance.signature.
//     // Then, for each call in it, either Keep the callee or redirect the call to a CopyFor it.
//   });
//   Prune(module);  // Removes the originals that are no longer called.
template <typename Signature>
class Specializer {
 public:
  // A function that is to be rewritten. A copy starts with the same instruction ids as its source.
  struct Instance {
    FunctionId source, id;
    Signature signature;
  };

  explicit Specializer(Module& module) : module_(module) {}

  // Schedules the function to be rewritten in place, once, with an empty signature.
  void Keep(FunctionId function) {
    if (!std::exchange(is_kept_[function], true)) pending_.push_back({function, function, {}});
  }

  // Returns the function's copy for a signature. The first request makes the copy and schedules it.
  // Copies can multiply at each level of calls, so too many are refused, with an error at `span`.
  FunctionId CopyFor(FunctionId source, const Signature& signature, Span span) {
    FunctionId& copy = copies_[{source, signature}];
    if (copy) return copy;
    // A first copy usually replaces its source, so it does not count as growth.
    if (std::exchange(is_copied_[source], true)) growth_.Spend(module_[source].inst_count(), span);
    copy = module_.AddFunction(module_[source]);
    pending_.push_back({source, copy, signature});
    return copy;
  }

  // Calls `rewrite(instance)` for each scheduled function, including those that it schedules.
  template <typename Rewrite>
  void Run(Rewrite rewrite) {
    while (!pending_.empty()) {
      const Instance instance = std::move(pending_.back());
      pending_.pop_back();
      rewrite(instance);
    }
  }

 private:
  Module& module_;
  std::map<std::pair<FunctionId, Signature>, FunctionId> copies_;
  std::vector<Instance> pending_;
  IdMap<FunctionId, bool> is_kept_, is_copied_;
  Budget growth_ = kCopiesBudget;
};

}  // namespace refract::ir
