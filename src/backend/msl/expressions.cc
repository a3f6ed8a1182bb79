#include "backend/msl/expressions.h"

#include <vector>
#include "backend/msl/fences.h"

#include "ir/analysis.h"
#include "ir/op_table.h"
#include "ir/typing.h"

namespace refract::msl {
namespace {

using c_family::Precedence;
using ir::InstId;
using ir::Op;
using ir::Value;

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
    "  atomic_thread_fence(memory, memory_order_seq_cst);\n"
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

}  // namespace

std::string_view Expressions::Spelling(Op op, const ir::Type& type) const {
  return ir::Spell(ir::Info(op).metal, type);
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
      if (NeedsPreciseForm(inst)) Put("precise::");
  }
  ExpressionPrinter::PrintOperation(inst, context);
}

bool Expressions::NeedsPreciseForm(InstId inst) const {
  // The fast forms of these overflow, or are undefined, for ordinary operands.
  constexpr ir::OpSet kUnreliable = {Op::kTanh, Op::kAtan2, Op::kRem};
  constexpr ir::OpSet kApproximate = ir::OpSet::Range(Op::kSqrt, Op::kAtanh);
  const ir::Inst record = function()[inst];
  return (kUnreliable.Has(record.op) ||
          (kApproximate.Has(record.op) && Has(record.flags, ir::Flags::kPrecise))) &&
         types().ScalarOf(record.type) == ir::kF32;
}

void Expressions::PrintVolatileCopy(InstId inst) {
  const bool loads = function().op(inst) == Op::kLoad;
  const ir::Type pointer = TypeInfo(operand(inst, 0));
  const std::string_view space = shared().types.SpaceName(pointer.space);
  const bool has_words = types()[pointer.element].alignment >= 4 &&
                         !Has(function()[inst].flags, ir::Flags::kUnaligned);
  const std::string_view word = has_words ? "uint" : "uchar";
  std::string text(loads ? kLoadVolatile : kStoreVolatile);
  c_family::ReplaceAll(text, "$space", space);
  c_family::ReplaceAll(text, "$word", word);
  PrintCall(
      Helper(Concat(loads ? "load_" : "store_", space, '_', word, 's'), pointer.element, text),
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
    c_family::ReplaceAll(text, "$space", space);
    const bool in_fragment = RunsOnlyInFragments();
    c_family::ReplaceAll(text, "$and_not_helper",
                         in_fragment ? " && !simd_is_helper_thread()" : "");
    Put(Helper(Concat(in_fragment ? "fragment_" : "", "compare_exchange_", space), integer, text),
        '(');
  } else {
    Put(Spelling(op, types()[integer]), '(');
  }
  if (TypeOf(pointer) == atomic_pointer) {
    Put(pointer);
  } else {
    Put('(', atomic_pointer, ')', c_family::Unary(pointer));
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
  Put(op == Op::kFence ? ", memory_order_seq_cst)" : ")");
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
      return Put("quad_shuffle_xor(", operand(inst, 0), ", ", c_family::QuadSwapMask(op), ')');
    default:
      return ExpressionPrinter::PrintOperation(inst, Precedence::kPostfix);
  }
}

}  // namespace refract::msl
