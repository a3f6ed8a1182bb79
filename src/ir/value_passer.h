#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "base/budget.h"
#include "base/id.h"
#include "base/sort.h"
#include "ir/module.h"

namespace refract::ir {

// Hands values down the calls as extra parameters, and only to the functions that need them.
//
// A pass rewrites callees before their callers, and calls Get wherever it needs a value. Suppose
// that it replaces `array_length %data` with Get({%data}):
//
//   Before:  func @last(%data) { ... }        After:  func @last(%data, %data_length) { ... }
//            func @main() {                           func @main(%buffer_length) {
//              call @last, @buffer                      call @last, @buffer, %buffer_length
//
// Since @last gained a parameter for its need {%data}, the call gives @main the need {@buffer}.
class ValuePasser {
 public:
  // Names a value, such as "the length of this array" or "the format of this image".
  struct Need {
    // What the value belongs to, if anything. A pointer or a texture stands for its RootOf.
    Value subject;
    uint32_t kind = 0;  // Tells apart the values of one subject. The pass chooses the meaning.
  };

  // A parameter that was added to meet a need.
  struct Passed {
    Need need;
    InstId parameter;
  };

  // Produces a function's value for a need; `user` is the first instruction that has the need.
  // It may add one parameter, which every caller then supplies. In that case the subject must be
  // absent, a global or a parameter.
  using Provide = std::function<Value(FunctionId function, Need need, InstId user)>;

  ValuePasser(Module& module, Provide provide) : module_(module), provide_(std::move(provide)) {}

  // Adds the arguments that the function's calls lack, and calls `visit(inst)` for each instruction
  // in program order. The function's callees must have been rewritten already.
  template <typename Visit>
  void Rewrite(FunctionId id, Visit visit) {
    const Function& function = module_[id];
    for (const InstId inst : function.AllInsts()) {
      visit(inst);
      if (function.op(inst) == Op::kCall) ExtendCall(id, inst);
    }
  }

  // Returns the function's value for a need, which is provided only once.
  Value Get(FunctionId id, Need need, InstId user);

  // The function's added parameters, which are its last ones.
  std::span<const Passed> PassedTo(FunctionId id) { return functions_[id].passed; }

  // The added parameters start in order of first use. This sorts them by `key(need)` instead, and
  // must come before the function's callers are rewritten.
  template <typename Key>
  void SortParameters(FunctionId id, Key key) {
    std::vector<Passed>& passed = functions_[id].passed;
    SortBy(passed, [&](const Passed& one) { return key(one.need); });
    std::ranges::transform(passed, module_[id].parameters.end() - std::ssize(passed),
                           &Passed::parameter);
  }

 private:
  struct Needs {
    std::map<std::pair<uint32_t, uint32_t>, Value> values;  // By subject and kind.
    std::vector<Passed> passed;
  };

  void ExtendCall(FunctionId caller, InstId call);

  Module& module_;
  Provide provide_;
  IdMap<FunctionId, Needs> functions_;
  Budget arguments_{
      limits::kMaxAddedArguments,
      "passing each function the variables and the lengths that it needs takes more arguments"};
};

}  // namespace refract::ir
