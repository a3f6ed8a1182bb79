// The `__builtin_` functions that are neither part of OpenCL C nor in the library.
#include <clang/AST/ASTContext.h>

#include <array>
#include <optional>
#include <string_view>

#include "base/concat.h"
#include "frontend/opencl/emit/memory_functions.h"
#include "frontend/opencl/emit/operators.h"
#include "frontend/opencl/function_lowering.h"
#include "frontend/opencl/syntax_walk.h"

namespace refract::opencl {
namespace {

using clang::Expr;
using llvm::dyn_cast;

// Returns a bit builtin's name without its prefix and type suffix: "clz" for __builtin_clzll, and
// "bswap" for __builtin_bswap32. Returns nothing for any other function.
std::optional<std::string_view> BitBuiltinStem(const clang::FunctionDecl& callee) {
  constexpr auto kStems =
      std::to_array<std::string_view>({"bswap", "clz", "ctz", "ffs", "parity", "popcount"});
  if (callee.getBuiltinID() == 0) return std::nullopt;
  for (const std::string_view stem : kStems) {
    llvm::StringRef rest = callee.getName();
    if (rest.consume_front("__builtin_") && rest.consume_front(stem) &&
        rest.ltrim("ls0123456789").empty()) {
      return stem;
    }
  }
  return std::nullopt;
}

Value SwapBytes(ir::Builder& builder, Value x) {
  const uint32_t bits = builder.TypeInfo(x).bits;
  Value swapped;
  for (uint32_t at = 0; at < bits; at += 8) {
    const Value shifted = Binary(builder, Op::kShr, x, builder.U32(at));
    const Value byte = Binary(builder, Op::kAnd, shifted, builder.U32(0xff));
    const Value moved = Binary(builder, Op::kShl, byte, builder.U32(bits - 8 - at));
    swapped = swapped ? Binary(builder, Op::kOr, swapped, moved) : moved;
  }
  return swapped;
}

// Strips the implicit casts to `void*`, to recover the argument's own pointer type.
const Expr& WithOwnPointee(const Expr& argument) {
  const Expr* pointer = &argument;
  while (const auto* cast = dyn_cast<clang::ImplicitCastExpr>(pointer)) {
    if (cast->getCastKind() == clang::CK_LValueToRValue ||
        !cast->getSubExpr()->getType()->isPointerType()) {
      break;
    }
    pointer = cast->getSubExpr();
  }
  return *pointer;
}

// Whether the pointer may be less aligned than its pointee's type requires. Clang's own memcpy
// allows that for the address of a packed struct's member, so ours must too.
bool MayBeUnaligned(const Expr& pointer, const clang::ASTContext& context) {
  const clang::QualType pointee = pointer.getType()->getPointeeType();
  if (pointee->isIncompleteType()) return false;
  const unsigned natural = context.getTypeAlign(pointee.getCanonicalType());
  return context.getTypeAlign(pointee) < natural ||
         AnyNode(
             &pointer,
             [&](const clang::Stmt& node) {
               const auto* member = dyn_cast<clang::MemberExpr>(&node);
               return member != nullptr && static_cast<unsigned>(context.toBits(
                                               context.getDeclAlign(member->getMemberDecl()))) <
                                               context.getTypeAlign(member->getType());
             });
}

}  // namespace

Value FunctionLowering::CallClangBuiltin(const clang::CallExpr& call) {
  const std::string_view name = call.getDirectCallee()->getName();
  if (name == "__builtin_expect") {
    Discard(call.getArg(1));
    return ValueOf(*call.getArg(0));
  }
  if (name == "__builtin_assume" || name == "__builtin_unreachable") return {};
  if (name == "__builtin_memcpy") return CallMemoryBuiltin(call, /*copies=*/true);
  if (name == "__builtin_memset") return CallMemoryBuiltin(call, /*copies=*/false);
  Value value = program_.globals().Evaluate(call, unit_);
  if (!value) {
    const std::optional<std::string_view> stem = BitBuiltinStem(*call.getDirectCallee());
    if (!stem) Unsupported(Concat("the builtin '", name, "'"));
    value = CallBitBuiltin(*stem, ValueOf(*call.getArg(0)));
  }
  return Cast(builder_, TypeFor(call.getType()), value);
}

// Lowers __builtin_memcpy or __builtin_memset. The result keeps the destination's address space,
// although Clang declares it in the default one.
Value FunctionLowering::CallMemoryBuiltin(const clang::CallExpr& call, bool copies) {
  const auto pointer = [&](unsigned index) {
    const Expr& argument = WithOwnPointee(*call.getArg(index));
    const Value value = ValueOf(argument);
    return MayBeUnaligned(argument, unit_.context()) ? AsBytes(builder_, value) : value;
  };
  const Value to = pointer(0);
  if (builder_.TypeInfo(to).space == ir::Space::kConstant) Unsupported("writing constant memory");
  const Value from = copies ? pointer(1) : ValueOf(*call.getArg(1));
  const Value size = ValueOf(*call.getArg(2));
  if (copies) {
    CopyMemory(builder_, to, from, size);
  } else {
    FillMemory(builder_, to, from, size);
  }
  return AsBytes(builder_, to);
}

Value FunctionLowering::CallBitBuiltin(std::string_view stem, Value x) {
  const auto count = [&](std::string_view name) {
    return Cast(builder_, ir::kI32, CallBuiltin(name, {x}, builder_.TypeOf(x)));
  };
  if (stem == "bswap") return SwapBytes(builder_, x);
  if (stem == "parity") return Binary(builder_, Op::kAnd, count("popcount"), module_.I32(1));
  if (stem != "ffs") return count(stem);
  const Value position = Binary(builder_, Op::kAdd, count("ctz"), module_.I32(1));
  return builder_.Emit(Op::kSelect, {IsTrue(builder_, x), position, module_.I32(0)});
}

}  // namespace refract::opencl
