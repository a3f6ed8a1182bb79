#pragma once

#include <cstdint>

#include "base/id.h"
#include "ir/type.h"

namespace refract::opencl {

// Finds the types that hold a certain kind of scalar, vector or pointer, at any depth. It remembers
// its answers, since a type can reach the same part in exponentially many ways.
class PartFinder {
 public:
  using Test = bool (*)(const ir::Type& part);

  PartFinder(const ir::Types& types, Test test) : types_(types), test_(test) {}

  bool IsIn(ir::TypeId whole);

 private:
  enum class Answer : uint8_t { kUnknown, kNo, kYes };

  const ir::Types& types_;
  Test test_;
  IdMap<ir::TypeId, Answer> answers_;
};

}  // namespace refract::opencl
