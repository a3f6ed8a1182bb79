#include "passes/debug/sanitizer.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "ir/op_table.h"
#include "ir/rewrite.h"
#include "ir/type_parts.h"
#include "passes/debug/print_and_assert.h"

namespace refract::passes::debug {
namespace {

using enum ir::Op;

constexpr ir::OpSet kAccesses = ir::kAtomicOps | ir::OpSet{kLoad, kStore};

// The size of the smallest scalar that the program reads or writes in shared memory, up to a word.
uint32_t FindGranule(ir::Module& module, std::span<const FunctionId> functions) {
  uint32_t sizes = sizeof(uint32_t);
  ir::TypePredicate<uint32_t> sizes_in(module.types, [&](TypeId part) {
    return module.types[part].is_scalar() ? module.types[part].size : 0;
  });
  for (const FunctionId id : functions) {
    ir::ForEach(module, module[id], kAccesses, [&](Builder& builder, InstId inst) {
      const ir::Type pointer = builder.TypeInfo(builder.function().operand(inst, 0));
      const bool is_shared = pointer.space == Space::kStorage || pointer.space == Space::kGeneric ||
                             pointer.space == Space::kWorkgroup;
      if (!is_shared) return;
      sizes |=
          Has(builder.function()[inst].flags, Flags::kUnaligned) ? 1 : sizes_in(pointer.element);
    });
  }
  return 1U << std::countr_zero(sizes);
}

// Fences, and barriers of other scopes, let invocations order their accesses in ways that we do not
// follow. Returns the memory that they act on, where a report of a race could be false.
Flags FindOtherOrders(ir::Module& module) {
  Flags memory = Flags::kNone;
  ir::ForEach(module, {kFence, kSubgroupBarrier, kBarrier}, [&](Builder& builder, InstId inst) {
    const ir::Inst record = builder.function()[inst];
    if (record.op != kBarrier) memory = memory | record.flags;
    if (Has(record.flags, Flags::kDeviceScope)) memory = memory | Flags::kStorageMemory;
  });
  return memory;
}

}  // namespace

Sanitizer::Sanitizer(ReportBuffer& buffer, FaultSlot& faults, std::span<const FunctionId> functions)
    : buffer_(buffer),
      module_(buffer.module()),
      is_ordered_otherwise_(FindOtherOrders(module_)),
      unwritten_reads_(buffer, fault_layout::kUnwrittenRead),
      state_(buffer, FindGranule(module_, functions)),
      places_(buffer, state_),
      values_(buffer, faults),
      races_(buffer, faults, state_),
      memory_(buffer, faults, unwritten_reads_, races_),
      barriers_(buffer, faults, state_) {}

// A builtin of OpenCL C is checked as a whole where it is called. Its body may overflow on purpose,
// and a target may leave it out. No such function takes a pointer to the program's memory.
bool Sanitizer::IsLibrary(FunctionId id) const {
  return buffer_.is_for_kernels() && module_.names.IsOwn(module_[id].name);
}

void Sanitizer::CheckFunction(FunctionId id, const ir::EntryPoint* entry,
                              const ir::CallGraph::Uses* reached) {
  ir::Function& function = module_[id];
  const Uses uses(function);
  std::vector<InstId> insts;
  for (const InstId inst : function.AllInsts()) insts.push_back(inst);
  // WGSL's uniformity analysis has ruled out divergent barriers.
  if (buffer_.is_for_kernels()) barriers_.CheckFunction(id, entry != nullptr);

  Builder builder(module_, function);
  builder.MoveToStart(ir::Function::body());
  builder.SetSpan(function.span);
  const bool is_library = entry == nullptr && IsLibrary(id);
  if (entry != nullptr) {
    places_.BeginEntryPoint(builder, *entry, reached->globals);
    if (entry->stage == Stage::kCompute) races_.BeginEntryPoint(builder, is_ordered_otherwise_);
  } else if (!is_library) {
    places_.BeginFunction(builder);
  }
  for (const InstId inst : insts) {
    builder.MoveBefore(inst);
    if (function.op(inst) == kBarrier) {
      races_.PassBarrier(builder, function[inst].flags);
      // The shadow is in a buffer, so every barrier must order buffers too.
      function.SetFlags(inst, function[inst].flags | Flags::kStorageMemory);
    } else if (!is_library) {
      CheckInst(builder, inst, uses);
    }
  }
}

void Sanitizer::CheckInst(Builder& builder, InstId inst, const Uses& uses) {
  const ir::Function& function = builder.function();
  const Op op = function.op(inst);
  const ir::Type type = builder.TypeInfo(inst);
  if (op == kCall) {
    const FunctionId callee = function.operand(inst, 0).function();
    if (PrintAndAssert::IsStandIn(module_[callee])) return;
    if (!IsLibrary(callee)) return places_.Follow(builder, inst, uses);
    if (type.of_floats()) values_.CheckFinite(builder, inst, uses);
    return;
  }
  const Value is_inside =
      op == kAccess || op == kExtract ? values_.CheckIndex(builder, inst, uses) : Value();
  builder.MoveBefore(inst);
  places_.Follow(builder, inst, uses);
  builder.MoveBefore(inst);

  if (is_inside && places_.IsTracked(function[inst].type)) {
    // A clamped index leads to memory that the program did not mean, so it cannot race there.
    const Value shadow = places_.Of(builder, inst).shadow;
    if (module_.IsZero(shadow)) return;
    places_.SetShadow(inst, builder.Emit(kSelect, {is_inside, shadow, builder.U32(0)}));
  } else if (op == kVar && buffer_.is_for_kernels()) {
    places_.SetShadow(inst, memory_.Declare(builder, inst, uses));
  } else if (kAccesses.Has(op)) {
    const Value pointer = function.operand(inst, 0);
    if (!places_.IsTracked(builder.TypeOf(pointer))) return;
    memory_.Check(builder, inst, places_.Of(builder, pointer), uses);
  } else if (op == kTextureLoad || op == kTextureStore) {
    values_.CheckTexel(builder, inst, uses);
  } else if (type.of_floats()) {
    values_.CheckFinite(builder, inst, uses);
  } else if (op == kDiv || op == kRem || op == kDivTotal || op == kRemTotal) {
    values_.CheckIntegerDivision(builder, inst, uses);
  }
}

void Sanitizer::End(Builder& builder) {
  barriers_.CheckEnd(builder);
  unwritten_reads_.Publish(builder);
}

}  // namespace refract::passes::debug
