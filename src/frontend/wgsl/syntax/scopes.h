#pragma once

#include <cstddef>
#include <vector>

#include "base/id.h"
#include "frontend/wgsl/syntax/ast.h"

namespace refract::wgsl {

// The local names that are in scope in the function being parsed. Each operation takes constant
// time per name.
class Scopes {
 public:
  // Opens a scope, and closes it when this object is destroyed.
  class Scope {
   public:
    explicit Scope(Scopes& scopes)
        : scopes_(scopes), outer_start_(std::exchange(scopes.start_, scopes.stack_.size())) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() {
      for (; scopes_.stack_.size() > scopes_.start_; scopes_.stack_.pop_back()) {
        scopes_.visible_[scopes_.stack_.back().name] = scopes_.stack_.back().shadowed;
      }
      scopes_.start_ = outer_start_;
    }

   private:
    Scopes& scopes_;
    size_t outer_start_;
  };

  Scopes() = default;
  explicit Scopes(uint32_t name_count) : visible_(name_count) { stack_.reserve(name_count / 2); }

  VariableId Find(Name name) const { return visible_.Get(name).variable; }

  // Declares a variable. Returns the earlier one if the innermost scope already has that name.
  VariableId Declare(Name name, VariableId variable) {
    const Visible shadowed = std::exchange(visible_[name], {variable, stack_.size()});
    stack_.push_back({name, shadowed});
    return shadowed.position >= start_ ? shadowed.variable : VariableId();
  }

 private:
  struct Visible {
    VariableId variable;
    size_t position = 0;  // An index into `stack_`.
  };
  struct Entry {
    Name name;
    Visible shadowed;
  };

  IdMap<Name, Visible> visible_;
  std::vector<Entry> stack_;
  size_t start_ = 0;  // Where the innermost scope starts in `stack_`.
};

}  // namespace refract::wgsl
