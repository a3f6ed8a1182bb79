#include "backend/wgsl/passes/needed_fences.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "ir/analysis.h"
#include "ir/op_table.h"

namespace refract::wgsl_writer {
namespace {

using enum ir::Op;

// An access to shared memory, or a fence.
struct Event {
  // Places in the program's order. An event in a loop stands for the whole of the outermost loop.
  uint32_t first = 0, last = 0;
  std::optional<NeededFence> fence;
  // The variable, and for workgroup memory the number of barriers that every invocation has passed.
  // All images count as one variable, which has no id.
  std::pair<GlobalId, uint32_t> place;
  // `load` for a read, `store` for a write whose order matters, and otherwise the op of an update.
  Op effect = kLoad;
  bool is_signal = false;       // It is atomic or volatile.
  bool is_observed = false;     // It is a signal, and the program uses the value that it reads.
  bool signals_device = false;  // It is a signal that other workgroups can see.
};

bool IsFence(const ir::Inst& inst) {
  return inst.op == kFence || (inst.op == kBarrier && Has(inst.flags, Flags::kDeviceScope));
}

// Lists an entry point's events, with those of each callee at each of its calls.
class Timeline {
 public:
  explicit Timeline(const ir::Module& module) : module_(module) {}

  // Returns false if the program has too many events, or one whose variable is not known.
  bool Add(FunctionId id, bool is_entry) {
    const ir::Function& function = module_[id];
    const IdMap<InstId, uint32_t> uses = ir::CountUses(function);
    const size_t count_before = events_.size();
    for (const InstId outer : function.Insts(ir::Function::body())) {
      const size_t start = events_.size();
      if (!Visit(function, outer, uses)) return false;
      bool has_loop = function.op(outer) == kLoop;
      for (const ir::BlockId block : function.blocks(outer)) {
        for (const InstId inner : function.AllInsts(block)) {
          has_loop |= function.op(inner) == kLoop;
          if (!Visit(function, inner, uses)) return false;
        }
      }
      for (size_t index = start; has_loop && index < events_.size(); ++index) {
        events_[index].first = static_cast<uint32_t>(start);
        events_[index].last = static_cast<uint32_t>(events_.size());
      }
      if (is_entry && function.op(outer) == kBarrier &&
          Has(function[outer].flags, Flags::kWorkgroupMemory)) {
        ++barriers_;
      }
    }
    is_quiet_[id] = events_.size() == count_before;
    return true;
  }

  const std::vector<Event>& events() const { return events_; }

 private:
  static constexpr size_t kMostEvents = 1 << 16;
  static constexpr uint32_t kDeepestCall = 64;

  bool Visit(const ir::Function& function, InstId inst, const IdMap<InstId, uint32_t>& uses) {
    const ir::Inst record = function[inst];
    if (record.op == kCall) {
      const FunctionId callee = function.operand(inst, 0).function();
      if (is_quiet_.Get(callee)) return true;
      const bool is_added = ++depth_ <= kDeepestCall && Add(callee, /*is_entry=*/false);
      --depth_;
      return is_added;
    }
    const auto now = static_cast<uint32_t>(events_.size());
    Event event = {.first = now, .last = now};
    if (IsFence(record)) {
      event.fence = {function.span_of(inst), record.op == kBarrier};
    } else if (record.op == kTextureLoad || record.op == kTextureStore) {
      event.effect = record.op == kTextureLoad ? kLoad : kStore;
    } else if (record.op == kLoad || record.op == kStore || ir::kAtomicOps.Has(record.op)) {
      const Value root = ir::RootOf(function, function.operand(inst, 0));
      const Space space = module_.types[module_.TypeOf(function, root)].space;
      if (space != Space::kStorage && space != Space::kWorkgroup) return true;
      if (!root.global()) return false;
      event.place = {root.global(), space == Space::kWorkgroup ? barriers_ : 0};
      event.is_signal = ir::kAtomicOps.Has(record.op) || Has(record.flags, Flags::kVolatile);
      event.is_observed = event.is_signal && uses.Get(inst) != 0;
      event.signals_device = event.is_signal && space == Space::kStorage;
      event.effect = EffectOf(function, inst, event.is_observed);
    } else {
      return true;
    }
    events_.push_back(event);
    return events_.size() < kMostEvents;
  }

  Op EffectOf(const ir::Function& function, InstId inst, bool is_observed) const {
    constexpr ir::OpSet kCommuting = {kAtomicAdd, kAtomicMin, kAtomicMax,
                                      kAtomicAnd, kAtomicOr,  kAtomicXor};
    const Op op = function.op(inst) == kAtomicSub ? kAtomicAdd : function.op(inst);
    if (op == kLoad || op == kAtomicLoad) return kLoad;
    // LowerSequentialOrder turns a load into this.
    if (op == kAtomicOr && module_.IntegerOf(function.operand(inst, 1)) == 0) return kLoad;
    return kCommuting.Has(op) && !is_observed ? op : kStore;
  }

  const ir::Module& module_;
  std::vector<Event> events_;
  IdMap<FunctionId, bool> is_quiet_;  // The function is known to have no events.
  uint32_t barriers_ = 0;
  uint32_t depth_ = 0;
};

// Returns a fence that stands between two accesses whose order could matter.
std::optional<NeededFence> FindAmong(const std::vector<Event>& events) {
  uint32_t first_signal = UINT32_MAX, first_observed = UINT32_MAX, last_signal = 0;
  for (const Event& event : events) {
    if (!event.is_signal) continue;
    first_signal = std::min(first_signal, event.first);
    if (event.is_observed) first_observed = std::min(first_observed, event.first);
    last_signal = std::max(last_signal, event.last);
  }
  // Any signal before a fence can order a later atomic. But a program without races cannot rely on
  // the order of a plain access unless it has looked at a signal. Many then read with no fence.
  uint32_t signals_from = UINT32_MAX;
  const Event* last_release = nullptr;
  const bool signals_device = std::ranges::any_of(events, &Event::signals_device);
  for (const Event& event : events) {
    if (!event.fence || (event.fence->is_barrier && !signals_device)) continue;
    if (first_signal < event.last) signals_from = std::min(signals_from, event.first);
    if (event.first < last_signal) last_release = &event;
  }
  if (last_release == nullptr) return std::nullopt;

  std::map<std::pair<GlobalId, uint32_t>, std::set<Op>> released;
  for (const Event& event : events) {
    if (!event.fence && event.first < last_release->last)
      released[event.place].insert(event.effect);
  }
  for (const Event& event : events) {
    if (event.fence || event.last <= (event.is_signal ? signals_from : first_observed)) continue;
    const auto conflicts = [&](Op other) { return other == kStore || other != event.effect; };
    if (std::ranges::any_of(released[event.place], conflicts)) return last_release->fence;
  }
  return std::nullopt;
}

// Returns any fence of the module.
std::optional<NeededFence> FindFence(const ir::Module& module) {
  for (const FunctionId id : module.functions) {
    const ir::Function& function = module[id];
    if (!function.MayUse({kFence, kBarrier})) continue;
    for (const InstId inst : function.AllInsts()) {
      if (IsFence(function[inst]))
        return NeededFence{function.span_of(inst), function.op(inst) == kBarrier};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<NeededFence> FindNeededFence(const ir::Module& module) {
  const std::optional<NeededFence> any = FindFence(module);
  if (!any) return std::nullopt;
  for (const ir::EntryPoint& entry : module.entry_points) {
    Timeline timeline(module);
    if (!timeline.Add(entry.function, /*is_entry=*/true)) return any;
    if (const std::optional<NeededFence> needed = FindAmong(timeline.events())) return needed;
  }
  return std::nullopt;
}

}  // namespace refract::wgsl_writer
