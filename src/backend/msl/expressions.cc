#include "backend/msl/expressions.h"

#include <algorithm>
#include <vector>

#include "backend/msl/envelope.h"
#include "backend/msl/fences.h"
#include "backend/msl/spellings.h"
#include "ir/analysis.h"
#include "ir/op_table.h"
#include "ir/typing.h"

namespace refract::msl {
namespace {

using ir::InstId;
using ir::Op;
using ir::Value;
using text::Precedence;

// Metal's is weak, and ours never fails spuriously. In a helper thread it may fail for ever.
constexpr std::string_view kCompareExchange =
    "$T $name($space atomic_$T* object, $T expected, $T desired) {\n"
    "  $T observed = expected;\n"
    "  while (!atomic_compare_exchange_weak_explicit(object, &observed, desired,\n"
    "                                                memory_order_relaxed, memory_order_relaxed) "
    "&&\n"
    "         observed == expected$and_not_helper) {\n"
    "  }\n"
    "  return observed;\n"
    "}";

// For a fence that every invocation reaches. Textures need none here, since each write to one is
// followed by its own.
constexpr std::string_view kPortableFence =
    "void $name() {\n"
    "  constexpr mem_flags memory = mem_flags::mem_device | mem_flags::mem_threadgroup;\n"
    "#if __METAL_VERSION__ >= 320\n"
    "  atomic_thread_fence(memory, memory_order_seq_cst, thread_scope_threadgroup);\n"
    "#else\n"
    "  simdgroup_barrier(memory);\n"
    "#endif\n"
    "}";

// The bits beyond the SIMD-group's size are undefined.
constexpr std::string_view kBallot =
    "uint4 $name(bool vote, uint size) {\n"
    "  const ulong bits = (simd_vote::vote_t)simd_ballot(vote) & (~0UL >> (64u - size));\n"
    "  return uint4(as_type<uint2>(bits), 0u, 0u);\n"
    "}";

// C++ cannot copy a volatile struct, so these do it a word at a time. Their own names must
// not hide the struct's.
constexpr std::string_view kLoadVolatile =
    "$T $name(const volatile $space $T* rf_from) {\n"
    "  typedef $word __attribute__((may_alias)) rf_word;\n"
    "  $T value;\n"
    "  for (uint i = 0; i < sizeof(value) / sizeof(rf_word); i++) {\n"
    "    ((thread rf_word*)&value)[i] = ((const volatile $space rf_word*)rf_from)[i];\n"
    "  }\n"
    "  return value;\n"
    "}";

constexpr std::string_view kStoreVolatile =
    "void $name(volatile $space $T* rf_to, $T value) {\n"
    "  typedef $word __attribute__((may_alias)) rf_word;\n"
    "  for (uint i = 0; i < sizeof(value) / sizeof(rf_word); i++) {\n"
    "    ((volatile $space rf_word*)rf_to)[i] = ((thread rf_word*)&value)[i];\n"
    "  }\n"
    "}";

constexpr std::string_view kFrexpFraction =
    "$T $name($T x) {\n"
    "  $I exponent;\n"
    "  return frexp(x, exponent);\n"
    "}";

constexpr std::string_view kFrexpExponent =
    "$I $name($T x) {\n"
    "  $I exponent;\n"
    "  frexp(x, exponent);\n"
    "  return exponent;\n"
    "}";

// The fast forms of these overflow, or are undefined, for ordinary operands.
constexpr ir::OpSet kUnreliableWhenFast = {Op::kTanh, Op::kAtan2, Op::kRem, Op::kMinNumber,
                                           Op::kMaxNumber};
// The fast forms of these are less accurate, or take no care of NaNs and infinities.
constexpr ir::OpSet kRoughWhenFast =
    ir::OpsIn(ir::Category::kTranscendental) |
    ir::OpSet{Op::kSqrt,     Op::kInverseSqrt, Op::kMin,    Op::kMax,      Op::kClamp,
              Op::kSaturate, Op::kFract,       Op::kLength, Op::kDistance, Op::kNormalize};

// Whether the type is, or leads to, a class of Metal's library. Vectors are no classes.
bool IsOfLibraryClass(const ir::Types& types, ir::TypeId id) {
  while (types[id].is_pointer() || types[id].is_array()) id = types[id].element;
  return types[id].is_matrix() || types[id].is_handle() || types[id].kind == ir::TypeKind::kAtomic;
}

// An address space without its qualifiers, as part of a helper's name.
std::string_view LastWordOf(std::string_view space) { return space.substr(space.rfind(' ') + 1); }

}  // namespace

// No pragma chooses between the fast and the precise functions, so each call does.
std::string_view Expressions::Spelling(Op op, const ir::Type& type) const {
  const std::string_view name = kSpellings[op].For(type);
  const bool is_precise = kUnreliableWhenFast.Has(op) || (safe_math_ && kRoughWhenFast.Has(op));
  if (!is_precise || name.empty() || !type.of_floats() || type.bits != 32) return name;
  return shared().types.Intern(Concat("precise::", name));
}

std::string_view Expressions::CalleeQualifier(InstId call) const {
  const auto is_of_library = [&](Value value) {
    return !value.function() && IsOfLibraryClass(types(), TypeOf(value));
  };
  const text::Summary& callee = shared().summaries[operand(call, 0).function()];
  const bool looks_in_library = std::ranges::any_of(function().operands(call), is_of_library) ||
                                std::ranges::any_of(callee.globals, is_of_library);
  return looks_in_library ? kQualifier : "";
}

std::string_view Expressions::Packer(ir::TypeId vector) {
  return shared().types.PackedNameOf(vector);
}

std::string_view Expressions::Unpacker(ir::TypeId vector) { return shared().types.NameOf(vector); }

std::string Expressions::BitcastFunction(ir::TypeId to) {
  return Concat("as_type<", shared().types.NameOf(to), '>');
}

void Expressions::PrintOperation(InstId inst, Precedence context) {
  const Op op = function().op(inst);
  if (ir::kInvocationOps.Has(op)) return Put(shared().invocation(op));
  if (ir::kAtomicOps.Has(op)) return PrintAtomic(inst);
  if (ir::kSubgroupOps.Has(op)) return PrintSubgroupOperation(inst);
  if (ir::kTextureOps.Has(op)) return PrintTextureOperation(inst);
  switch (op) {
    case Op::kConvert:
      return PrintCast(TypeOf(inst), operand(inst, 0), context);
    case Op::kBitcast: {
      // A conversion keeps an integer's bits too, and reads better.
      const ir::Type from = TypeInfo(operand(inst, 0));
      const ir::Type to = TypeInfo(inst);
      if (!from.of_integers() || !to.of_integers() || from.bits != to.bits) break;
      return PrintCast(TypeOf(inst), operand(inst, 0), context);
    }
    case Op::kSelect:
      if (!TypeInfo(operand(inst, 0)).is_vector()) break;
      return Put("select(", operand(inst, 2), ", ", operand(inst, 1), ", ", operand(inst, 0), ')');
    case Op::kFrexpFraction:
      return PrintCall(Helper("fraction", TypeOf(inst), kFrexpFraction), inst);
    case Op::kFrexpExponent:
      return PrintCall(Helper("exponent", TypeOf(operand(inst, 0)), kFrexpExponent), inst);
    case Op::kLoad:
    case Op::kStore: {
      const ir::Type object = types()[types().Pointee(TypeOf(operand(inst, 0)))];
      if (!Has(function()[inst].flags, ir::Flags::kVolatile) || !object.is_composite()) break;
      return PrintVolatileCopy(inst);
    }
    case Op::kDiscard:
      return Put("discard_fragment()");
    case Op::kBarrier:
    case Op::kSubgroupBarrier:
    case Op::kFence:
      return PrintBarrier(inst);
    default:
      break;
  }
  ExpressionPrinter::PrintOperation(inst, context);
}

void Expressions::PrintVolatileCopy(InstId inst) {
  const bool loads = function().op(inst) == Op::kLoad;
  const ir::Type pointer = TypeInfo(operand(inst, 0));
  const std::string_view space = shared().types.SpaceName(pointer.space);
  const bool has_words = types()[pointer.element].alignment >= 4 &&
                         !Has(function()[inst].flags, ir::Flags::kUnaligned);
  const std::string_view word = has_words ? "uint" : "uchar";
  std::string text(loads ? kLoadVolatile : kStoreVolatile);
  text::ReplaceAll(text, "$space", space);
  text::ReplaceAll(text, "$word", word);
  PrintCall(Helper(Concat(loads ? "load_" : "store_", LastWordOf(space), '_', word, 's'),
                   pointer.element, text),
            inst);
}

// Of a function with atomics, which a vertex shader cannot call.
bool Expressions::RunsOnlyInFragments() {
  if (!in_kernels_) {
    std::vector<ir::FunctionId> kernels;
    for (const ir::EntryPoint& entry_point : module().entry_points) {
      if (entry_point.stage == Stage::kCompute) kernels.push_back(entry_point.function);
    }
    in_kernels_.emplace();
    for (const ir::FunctionId id : ir::CallGraph(module()).From(kernels).functions) {
      in_kernels_->insert(&module()[id]);
    }
  }
  return !in_kernels_->contains(&function());
}

void Expressions::PrintAtomic(InstId inst) {
  const Op op = function().op(inst);
  const Value pointer = operand(inst, 0);
  const ir::TypeId integer = ir::SpellingType(module(), function(), inst);
  const ir::TypeId atomic_pointer = types().WithPointee(TypeOf(pointer), types().Atomic(integer));
  if (op == Op::kAtomicCompareExchange) {
    const std::string_view space = shared().types.SpaceName(TypeInfo(pointer).space);
    std::string text(kCompareExchange);
    text::ReplaceAll(text, "$space", space);
    const bool in_fragment = RunsOnlyInFragments();
    text::ReplaceAll(text, "$and_not_helper", in_fragment ? " && !simd_is_helper_thread()" : "");
    Put(Helper(Concat(in_fragment ? "fragment_" : "", "compare_exchange_", LastWordOf(space)),
               integer, text),
        '(');
  } else {
    Put(Spelling(op, types()[integer]), '(');
  }
  if (TypeOf(pointer) == atomic_pointer) {
    Put(pointer);
  } else {
    Put('(', atomic_pointer, ')', text::Unary(pointer));
  }
  for (uint32_t index = 1; index < function()[inst].operand_count; ++index) {
    Put(", ", operand(inst, index));
  }
  Put(op == Op::kAtomicCompareExchange ? ")" : ", memory_order_relaxed)");
}

void Expressions::PrintBarrier(InstId inst) {
  const Op op = function().op(inst);
  if (op == Op::kFence && version_ < kFirstVersionWithFences) {
    return Put(Helper("fence", ir::kBool, kPortableFence), "()");
  }
  Put(op == Op::kFence ? "atomic_thread_fence" : Spelling(op, TypeInfo(inst)), '(');
  PrintMemoryFlags(inst, {.workgroup = "mem_flags::mem_threadgroup",
                          .storage = "mem_flags::mem_device",
                          .texture = "mem_flags::mem_texture",
                          .none = "mem_flags::mem_none"});
  if (op == Op::kFence) {
    const bool is_wide = Has(function()[inst].flags, ir::Flags::kDeviceScope);
    Put(", memory_order_seq_cst, ", is_wide ? "thread_scope_device" : "thread_scope_threadgroup");
  }
  Put(')');
}

void Expressions::PrintSubgroupOperation(InstId inst) {
  const Op op = function().op(inst);
  shared().types.Require(Feature::kSubgroups, "a subgroup operation");
  switch (op) {
    case Op::kSubgroupBallot:
      return Put(Helper("ballot", ir::kBool, kBallot), '(', operand(inst, 0), ", ",
                 shared().invocation(Op::kSubgroupSize), ')');
    case Op::kQuadSwapX:
    case Op::kQuadSwapY:
    case Op::kQuadSwapDiagonal:
      return Put("quad_shuffle_xor(", operand(inst, 0), ", ", text::QuadSwapMask(op), ')');
    default:
      return ExpressionPrinter::PrintOperation(inst, Precedence::kPostfix);
  }
}

}  // namespace refract::msl
