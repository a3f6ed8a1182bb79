#include "passes/optimize/promote_locals.h"

#include <algorithm>
#include <vector>

#include "base/small_vector.h"

namespace refract::passes {
namespace {

using ir::BlockId;

// We number the instructions in program order and call those numbers times. A block or a loop is
// then a range of times.
class Promoter {
 public:
  Promoter(ir::Function& function, bool only_constants)
      : function_(function),
        only_constants_(only_constants),
        locals_(function.inst_count()),
        ends_(function.block_count()) {}

  void Run() {
    Survey();
    Forward();
  }

 private:
  struct Local {
    bool escapes = false;
    SmallVector<uint32_t, 2> store_times;
    // The local's latest known value, the time when it got that value, and the time when that value
    // goes out of scope.
    Value value;
    uint32_t since = 0;
    uint32_t until = 0;
  };
  struct Loop {
    uint32_t begin, end;
  };

  void Survey();
  void Forward();
  InstId LocalAccessedBy(InstId inst) const;
  bool StillHolds(const Local& local, uint32_t now) const;

  ir::Function& function_;
  bool only_constants_;
  IdMap<InstId, Local> locals_;
  std::vector<InstId> order_;
  // The time of each block's last instruction, including those in nested blocks.
  IdMap<BlockId, uint32_t> ends_;
  std::vector<Loop> loops_;  // The loops around the current instruction, outermost first.
};

void Promoter::Survey() {
  for (const InstId inst : function_.AllInsts()) {
    const InstId local = LocalAccessedBy(inst);
    if (local && function_.op(inst) != Op::kLoad) {
      locals_[local].store_times.push_back(static_cast<uint32_t>(order_.size()));
    }
    const bool is_access = local && local != inst;
    for (uint32_t i = is_access ? 1 : 0; i < function_[inst].operand_count; ++i) {
      const Value operand = function_.operand(inst, i);
      if (function_.Is(operand, Op::kVar)) locals_[operand.inst()].escapes = true;
    }
    order_.push_back(inst);
  }

  for (auto time = static_cast<uint32_t>(order_.size()); time-- > 0;) {
    uint32_t end = std::max(time, ends_[function_.parent(order_[time])]);
    for (const BlockId block : function_.blocks(order_[time])) end = std::max(end, ends_[block]);
    ends_[function_.parent(order_[time])] = end;
  }
}

void Promoter::Forward() {
  for (uint32_t now = 0; now < order_.size(); ++now) {
    const InstId inst = order_[now];
    while (!loops_.empty() && loops_.back().end < now) loops_.pop_back();
    if (function_.op(inst) == Op::kLoop) {
      loops_.push_back(
          {now, std::max(ends_[function_.first_block(inst)], ends_[function_.second_block(inst)])});
    }

    const InstId variable = LocalAccessedBy(inst);
    if (!variable || locals_[variable].escapes) continue;
    Local& local = locals_[variable];
    if (function_.op(inst) != Op::kLoad) {
      const uint32_t count = function_[inst].operand_count;
      local.value = count == 0 ? Value() : function_.operand(inst, count - 1);
    } else if (StillHolds(local, now)) {
      function_.Replace(inst, local.value);
      continue;
    } else {
      local.value = inst;
    }
    if (only_constants_ && !local.value.constant()) local.value = {};
    local.since = now;
    local.until = ends_[function_.parent(inst)];
    if (local.value.inst() && !function_.name_of(local.value.inst())) {
      function_.SetName(local.value.inst(), function_.name_of(variable));
    }
  }
}

// The var that the instruction declares, loads or stores, if any.
InstId Promoter::LocalAccessedBy(InstId inst) const {
  const Op op = function_.op(inst);
  if (op == Op::kVar) return inst;
  if ((op != Op::kLoad && op != Op::kStore) || Has(function_[inst].flags, ir::Flags::kVolatile)) {
    return {};
  }
  const Value pointer = function_.operand(inst, 0);
  return function_.Is(pointer, Op::kVar) ? pointer.inst() : InstId();
}

bool Promoter::StillHolds(const Local& local, uint32_t now) const {
  if (!local.value || now > local.until) return false;
  // If a loop began after the value was stored, a later store in that loop can reach this load on
  // the next iteration.
  const auto loop = std::ranges::upper_bound(loops_, local.since, {}, &Loop::begin);
  const auto* const store = std::ranges::upper_bound(local.store_times, now);
  return loop == loops_.end() || store == local.store_times.end() || *store > loop->end;
}

void Promote(ir::Module& module, bool only_constants) {
  for (const ir::FunctionId id : module.functions) {
    if (module[id].MayUse({Op::kVar})) Promoter(module[id], only_constants).Run();
  }
}

}  // namespace

void PromoteLocals(ir::Module& module) { Promote(module, /*only_constants=*/false); }

void PropagateConstants(ir::Module& module) { Promote(module, /*only_constants=*/true); }

}  // namespace refract::passes
