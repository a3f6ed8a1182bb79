// The types, enumerants and functions that WGSL predeclares. None is a keyword, so a program can
// shadow any of them.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "ir/op.h"
#include "ir/type.h"

namespace refract::wgsl {

struct Call;
struct Context;
struct Operand;

// A builtin function.
struct Builtin {
  Operand (*check)(Context& context, const Call& call) = nullptr;
  ir::Op op{};
  uint8_t variant = 0;  // Distinguishes builtins that share `check` and `op`.
};

struct Predeclared {
  enum class Kind : uint8_t {
    kNone,
    // Types. Those from kVector on may take a template list.
    kScalar,
    kSampler,
    kVector,
    kMatrix,
    kArray,
    kAtomic,
    kBindingArray,
    kBuffer,
    kPointer,
    kSubgroupMatrix,
    kTexture,
    // Enumerants.
    kSpace,
    kAccess,
    kFormat,
    kMajorness,
    kFunction,
  };

  Kind kind = Kind::kNone;
  uint8_t number = 0;  // Lanes, columns, an enumerant's value, or 1 for a comparison sampler.
  uint8_t rows = 0;
  ir::TypeId scalar;  // Absent if it comes from a template list.
  ir::Texture texture;
  Builtin builtin;

  bool is_type() const { return kind >= Kind::kScalar && kind <= Kind::kTexture; }
};

Predeclared FindPredeclared(std::string_view name);

// Lists every predeclared name, for "did you mean" suggestions.
std::vector<std::string_view> PredeclaredNames();

std::string_view AccessName(ir::Access access);
std::string_view TextureName(ir::Texture texture);

}  // namespace refract::wgsl
