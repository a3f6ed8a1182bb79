// Tools for constants that depend on overrides. Overrides can form long chains, so nothing here
// recurses.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "ir/module.h"

namespace refract::passes {

// Turns a symbolic constant into another value, from the bottom up. It remembers its answers, so
// each part is visited once.
class SymbolicMap {
 public:
  // `parts` are the operands, or an override's default, after they have been mapped.
  using Step = absl::FunctionRef<Value(ir::ConstantId id, ValueList parts)>;

  explicit SymbolicMap(const ir::Module& module) : module_(module) {}

  // Returns any value that is not symbolic unchanged.
  Value Map(Value root, Step step);

 private:
  const ir::Module& module_;
  std::unordered_map<uint32_t, Value> mapped_;  // By the constant's index.
};

// Replaces each array type whose count depends on overrides. `span` is where the type is declared.
void ReplaceKeptArrays(ir::Module& module, absl::FunctionRef<TypeId(TypeId array, Span span)> map);

// Replaces each symbolic side of a workgroup, and each symbolic count of an array.
void ReplaceKeptSizes(ir::Module& module, absl::FunctionRef<Value(Value size, Span span)> map);

// Returns a number for each override: its @id, or else the lowest that no other override has.
std::vector<uint32_t> SpecializationIds(const ir::Module& module);

}  // namespace refract::passes
