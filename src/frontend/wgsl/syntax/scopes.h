#pragma once

#include <cstddef>
#include <vector>

#include "base/id.h"
#include "frontend/wgsl/syntax/ast.h"

namespace refract::wgsl {

// The names that the function being parsed has declared so far. Every operation is O(1) a name.
class Scopes {
 public:
  // A scope that is open as long as this lives.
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

  VariableId Find(Name name) const { return visible_.Get(name).variable; }

  // Returns the variable of that name that the innermost scope had already, if any.
  VariableId Declare(Name name, VariableId variable) {
    const Visible shadowed = std::exchange(visible_[name], {variable, stack_.size()});
    stack_.push_back({name, shadowed});
    return shadowed.position >= start_ ? shadowed.variable : VariableId();
  }

 private:
  struct Visible {
    VariableId variable;
    size_t position = 0;  // In the stack.
  };
  struct Entry {
    Name name;
    Visible shadowed;
  };

  IdMap<Name, Visible> visible_;
  std::vector<Entry> stack_;
  size_t start_ = 0;  // Of the innermost scope in the stack.
};

}  // namespace refract::wgsl
