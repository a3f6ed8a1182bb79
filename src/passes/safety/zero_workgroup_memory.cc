#include "passes/safety/zero_workgroup_memory.h"

#include <algorithm>
#include <functional>
#include <vector>

#include "base/budget.h"
#include "ir/analysis.h"
#include "ir/builder.h"
#include "ir/composites.h"
#include "ir/type_parts.h"
#include "passes/safety/overwritten_memory.h"

namespace refract::passes {
namespace {

class Zeroer {
 public:
  Zeroer(ir::Module& module, const ir::EntryPoint& entry, ir::TypePredicate<>& is_split,
         Budget& parts)
      : b_(module, module[entry.function]), is_split_(is_split), parts_(parts) {
    b_.MoveToStart(ir::Function::body());
    b_.SetSpan(module[entry.function].span);
    for (const Value size : entry.workgroup_size) invocations_ = Product(invocations_, size);
    local_index_ = b_.Emit(Op::kLocalIndex);
  }

  // Zeroes a variable with the whole workgroup. Nested arrays are divided up as one flat array.
  void ZeroTogether(Value pointer);
  void Finish() { b_.Emit(Op::kBarrier, {}, ir::Flags::kWorkgroupMemory); }

 private:
  TypeId Pointee(Value pointer) const { return b_.TypeInfo(pointer).element; }
  Value Product(Value first, Value second);
  void ZeroAlone(Value pointer);

  ir::Builder b_;
  ir::TypePredicate<>& is_split_;
  Budget& parts_;
  Value invocations_ = b_.U32(1);
  Value local_index_;
};

// Multiplies two sizes, either of which may depend on overrides. The result is a u32.
Value Zeroer::Product(Value first, Value second) {
  const Value left = b_.Convert(ir::kU32, first);
  const Value right = b_.Convert(ir::kU32, second);
  if (left == b_.U32(1)) return right;
  if (right == b_.U32(1)) return left;
  const bool is_known = b_.module().IsKnown(left) && b_.module().IsKnown(right);
  return is_known ? Fold(b_.module(), Op::kMul, ir::kU32, {left, right}).value
                  : b_.Emit(Op::kMul, {left, right});
}

void Zeroer::ZeroTogether(Value pointer) {
  parts_.Spend(1, b_.span());
  const ir::Type type = b_.types()[Pointee(pointer)];
  if (type.is_struct() && is_split_(Pointee(pointer))) {
    for (uint32_t member = 0; member < type.count; ++member)
      ZeroTogether(b_.AccessElement(pointer, member));
    return;
  }
  if (!type.is_array()) {
    return b_.IfThen(b_.Emit(Op::kEq, {local_index_, b_.U32(0)}), [&] { ZeroAlone(pointer); });
  }

  // Only the outermost count can depend on overrides, and it is then 1 here.
  SmallVector<uint32_t> counts;
  uint32_t total = 1;
  for (ir::Type level = type; level.is_array(); level = b_.types()[level.element]) {
    counts.push_back(level.count);
    total *= level.count;
  }
  // If each row has one element for each invocation, we need not divide to find them.
  const bool goes_by_rows =
      counts.size() > 1 && !type.override_count && b_.U32(counts.back()) == invocations_;
  if (goes_by_rows) {
    total /= counts.back();
    counts.pop_back();
  }
  const auto zero_element = [&](Value flat) {
    Value element = pointer;
    uint32_t inner = total;
    bool outermost = true;
    for (const uint32_t count : counts) {
      inner /= count;
      Value index = inner == 1 ? flat : b_.Emit(Op::kDiv, {flat, b_.U32(inner)});
      if (!outermost) index = b_.Emit(Op::kRem, {index, b_.U32(count)});
      const bool has_one = count == 1 && !(outermost && type.override_count);
      element = b_.Emit(Op::kAccess, {element, has_one ? b_.U32(0) : index});
      outermost = false;
    }
    ZeroAlone(goes_by_rows ? b_.Emit(Op::kAccess, {element, local_index_}) : element);
  };
  const Value all =
      type.override_count ? Product(type.override_count, b_.U32(total)) : b_.U32(total);
  if (goes_by_rows) {
    b_.For(b_.U32(0), all, b_.U32(1), zero_element);
  } else if (all == invocations_) {
    zero_element(local_index_);
  } else if (b_.module().IntegerOf(all).value_or(INT64_MAX) <
             b_.module().IntegerOf(invocations_).value_or(0)) {
    b_.IfThen(b_.Emit(Op::kLt, {local_index_, all}), [&] { zero_element(local_index_); });
  } else {
    b_.For(local_index_, all, invocations_, zero_element);
  }
}

void Zeroer::ZeroAlone(Value pointer) {
  parts_.Spend(1, b_.span());
  const TypeId id = Pointee(pointer);
  const ir::Type type = b_.types()[id];
  if (!is_split_(id)) {
    b_.Store(pointer, b_.module().Zero(id));
  } else if (type.is_composite()) {
    ForEachPart(b_, id, type.is_array(),
                [&](Value index) { ZeroAlone(b_.Emit(Op::kAccess, {pointer, index})); });
  } else {
    b_.Emit(Op::kAtomicStore, {pointer, b_.module().Zero(type.element)});
  }
}

IdMap<GlobalId, bool> FindUsedByCallees(const ir::Module& module, ir::CallGraph& graph) {
  IdMap<FunctionId, bool> is_entry;
  for (const ir::EntryPoint& entry : module.entry_points) is_entry[entry.function] = true;
  std::vector<FunctionId> callees = module.functions;
  std::erase_if(callees, [&](FunctionId id) { return is_entry.Get(id); });
  IdMap<GlobalId, bool> is_used;
  for (const GlobalId id : graph.From(callees).globals) is_used[id] = true;
  return is_used;
}

}  // namespace

void ZeroWorkgroupMemory(ir::Module& module, const Options& options) {
  const auto is_zeroed = [&](ir::GlobalId id) { return module[id].zeroed; };
  if (std::ranges::none_of(module.globals, is_zeroed)) return;
  ir::CallGraph graph(module);
  std::vector<ir::CallGraph::Uses> uses = graph.OfEntryPoints();
  const IdMap<GlobalId, bool> is_used_by_callees = FindUsedByCallees(module, graph);
  // A type that is or contains an array or an atomic must be zeroed part by part.
  ir::TypePredicate<> is_split(module.types, [&](TypeId part) {
    return module.types[part].is_array() || module.types[part].kind == ir::TypeKind::kAtomic;
  });
  Budget parts = kPartsBudget;
  for (size_t i = 0; i < uses.size(); ++i) {
    const ir::EntryPoint& entry = module.entry_points[i];
    std::vector<GlobalId>& variables = uses[i].globals;
    std::erase_if(variables, std::not_fn(is_zeroed));
    if (options.optimization != Optimization::kNone) {
      for (const GlobalId id : FindOverwritten(module, entry, variables, is_used_by_callees)) {
        std::erase(variables, id);
      }
    }
    if (variables.empty()) continue;
    Zeroer zeroer(module, entry, is_split, parts);
    for (const GlobalId id : variables) zeroer.ZeroTogether(id);
    zeroer.Finish();
  }
  for (const ir::GlobalId id : module.globals) module[id].zeroed = false;
}

}  // namespace refract::passes
