// One row for each op. Both front ends, the validator, the folder and every writer read it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "ir/op.h"
#include "ir/type.h"
#include "ir/value.h"

namespace refract::ir {

class Builder;
struct Lanes;

// A set of scalar types.
using Domain = uint16_t;
constexpr Domain DomainOf(TypeId scalar) { return static_cast<Domain>(1U << scalar.index()); }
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

// One SPIR-V instruction, if `number` is not 0.
struct SpirvInstruction {
  uint16_t number = 0;
  bool extended = false;  // `number` is from GLSL.std.450, not an opcode.
  constexpr explicit operator bool() const { return number != 0; }
};

// The SPIR-V instruction for each kind of scalar that T can have.
struct SpirvSpelling {
  SpirvInstruction floats, signed_integers, unsigned_integers, bools;
  // An invocation op's BuiltIn, a subgroup op's GroupOperation, or a quad swap's direction.
  std::optional<uint32_t> literal;
};

// How a text target writes the op: a function, an operator or, for an invocation op, Metal's
// attribute or OpenCL's function. Bools use `integers`, and every other type uses `floats`.
struct TextSpelling {
  std::string_view floats, integers;
};

struct OpInfo {
  Op op{};
  std::string_view name;  // The op's name in the IR's text form.
  Signature signature;
  Effects effects = Effects::kNone;
  // Computes one lane of a constant result.
  void (*fold)(Lanes& lanes) = nullptr;
  // Computes the op from simpler ops. This is used for a target that has no spelling of the op, and
  // by the folder if there is no `fold`.
  Value (*expand)(Builder& builder, TypeId result, Values operands) = nullptr;
  std::string_view wgsl;  // The builtin function or built-in value, if it is exactly this op.
  // A spelling is empty if the target has nothing that means exactly this op for that kind of type.
  TextSpelling opencl, metal;
  SpirvSpelling spirv;
};

extern const std::array<OpInfo, kOpCount> kOpTable;
inline const OpInfo& Info(Op op) { return kOpTable[static_cast<size_t>(op)]; }
// Finds an op by its name in the text form.
std::optional<Op> FindOp(std::string_view name);
std::optional<Op> FindWgslOp(std::string_view name);

// The spelling for an instruction whose T is `type`.
std::string_view Spell(const TextSpelling& spelling, const Type& type);
SpirvInstruction Spell(const SpirvSpelling& spelling, const Type& type);

}  // namespace refract::ir
