// The columns of the op table. To read the table, include ir/op_table.h.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "ir/op.h"
#include "ir/ops/expansions.h"
#include "ir/ops/lanes.h"
#include "ir/type.h"

namespace refract::ir {

// A set of scalar types.
using Domain = uint16_t;
constexpr Domain DomainOf(TypeId scalar) {
  return static_cast<Domain>(1U << (scalar == kAbstractInt ? kI64 : scalar).index());
}
inline constexpr Domain kBools = DomainOf(kBool);
inline constexpr Domain kSignedIntegers =
    DomainOf(kI8) | DomainOf(kI16) | DomainOf(kI32) | DomainOf(kI64);
inline constexpr Domain kIntegers =
    kSignedIntegers | DomainOf(kU8) | DomainOf(kU16) | DomainOf(kU32) | DomainOf(kU64);
inline constexpr Domain kWords = DomainOf(kI32) | DomainOf(kU32);
inline constexpr Domain kFloats = DomainOf(kF16) | DomainOf(kF32) | DomainOf(kF64);
inline constexpr Domain kNumbers = kIntegers | kFloats;

enum class Shape : uint8_t { kScalarOrVector, kScalar, kVector, kVector3, kMatrix, kSquareMatrix };

// The type of an operand or a result, in terms of the signature's type T.
enum class Pattern : uint8_t {
  kVoid,
  kT,
  kScalarOfT,
  kBoolsLikeT,     // Bools, with as many lanes as T.
  kI32sLikeT,      // i32s, with as many lanes as T.
  kIntegersLikeT,  // Any integer type with as many lanes as T.
  kAtomicT,        // A pointer to T or to atomic<T>.
  kColumnOfT,
  kRowOfT,
  kTransposeOfT,
  kBool,
  kI32,
  kU32,
  kVec2F32,
  kVec3F32,
  kVec4F32,
  kVec4I32,
  kVec3U32,
  kVec4U32,
};

// T is the type of the first kT operand, or of what a kAtomicT operand points to.
struct Signature {
  bool regular = false;  // If false, the op's type rule is code in typing.cc.
  Domain domain = 0;     // The scalar types that T may have; empty if no pattern uses T.
  Shape shape = Shape::kScalarOrVector;
  Pattern result = Pattern::kVoid;
  uint8_t arity = 0;
  std::array<Pattern, 4> operands{};
};

enum class Effects : uint8_t {
  kNone,        // The result depends on the operands alone.
  kReads,       // It depends on memory too. May be dropped, but not moved past a write.
  kConvergent,  // It depends on other invocations. May be dropped, but not moved across control
                // flow.
  kWrites,      // Stays where it is. Calls, barriers and control flow count as writes.
};

// What kind of thing an op does. Every op is in exactly one category.
enum class Category : uint8_t {
  kPlaceholder,  // Stands in no block.
  kControlFlow,  // Includes call and discard.
  kMemory,
  kRawPointer,
  kComposite,  // Puts values together, takes them apart or chooses among them.
  kConversion,
  kArithmetic,
  kLogic,
  kShift,
  kComparison,
  kBits,
  kMath,
  kTranscendental,  // Exponentials, logarithms and trigonometry.
  kVector,          // Combines the lanes of a vector, as dot and all do.
  kMatrix,
  kPacking,
  kAtomic,
  kBarrier,     // Includes fence.
  kInvocation,  // Reads a built-in input.
  kSubgroup,    // Exchanges values within a subgroup or a quad.
  kDerivative,
  kTexture,
  kSubgroupMatrix,
};

struct OpInfo {
  Op op{};
  std::string_view name;  // The op's name in the IR's text form.
  Category category{};
  Signature signature;
  Effects effects = Effects::kNone;
  // Computes one lane of a constant result.
  void (*fold)(Lanes& lanes) = nullptr;
  // Computes the op from simpler ops. This is used for a target that has no spelling of the op, and
  // by the folder if there is no `fold`.
  Expansion* expand = nullptr;
  std::string_view wgsl;  // The builtin function or built-in value, if it is exactly this op.
};

}  // namespace refract::ir
