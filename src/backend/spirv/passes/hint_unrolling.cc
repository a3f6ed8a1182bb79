#include "backend/spirv/passes/hint_unrolling.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "base/id.h"
#include "ir/analysis.h"
#include "ir/op_table.h"
#include "ir/rewrite.h"
#include "passes/common/counted_loop.h"

namespace refract::spirv {
namespace {

// A larger array would leave too few registers for other values.
constexpr uint32_t kMaxArrayBytes = 256;
constexpr uint64_t kMaxTrips = 80;
// The largest size of an unrolled loop, with its calls inlined. Most of these instructions are
// loads that the driver removes.
constexpr uint64_t kMaxInstructions = 32'768;
constexpr int kMaxIndexDepth = 6;

// The ops that fold to a constant if their operands do.
constexpr ir::OpSet kArithmetic =
    ir::OpsIn(ir::Category::kConversion, ir::Category::kArithmetic, ir::Category::kLogic,
              ir::Category::kShift, ir::Category::kComparison) |
    ir::OpSet{Op::kSelect, Op::kLet, Op::kMin};

// The number of iterations of each loop that should be unrolled.
using Trips = IdMap<InstId, uint32_t>;

// Finds the loops whose unrolling would let one of a function's arrays live in registers.
class LoopFinder {
 public:
  LoopFinder(const ir::Module& module, const ir::Function& function)
      : module_(module), function_(function) {}

  std::optional<Trips> Find() {
    for (const InstId inst : function_.AllInsts()) {
      if (function_.op(inst) == Op::kAccess) VisitAccess(inst);
    }
    std::optional<Trips> trips;
    for (const Need& need : needs_) {
      if (stays_in_memory_.Get(need.array)) continue;
      if (!trips) trips.emplace();
      (*trips)[need.loop] = need.trips;
    }
    return trips;
  }

 private:
  struct Need {
    InstId array;
    InstId loop;
    uint32_t trips;
  };

  void VisitAccess(InstId access) {
    const Value index = function_.operand(access, 1);
    if (!index.inst()) return;
    const InstId array = ir::RootOf(function_, access).inst();
    if (!function_.Is(array, Op::kVar) || stays_in_memory_.Get(array)) return;
    const ir::Type type = module_.types[module_.types.Pointee(function_[array].type)];
    if (type.size > kMaxArrayBytes || !AddNeeds(array, index, 0)) stays_in_memory_[array] = true;
  }

  // Whether unrolling can make the index a constant.
  bool AddNeeds(InstId array, Value index, int depth) {
    const InstId inst = index.inst();
    if (!inst) return true;
    const Op op = function_.op(inst);
    if (op == Op::kLoad) return AddLoopOf(array, inst);
    if (depth == kMaxIndexDepth || !kArithmetic.Has(op)) {
      return false;
    }
    return std::ranges::all_of(function_.operands(inst),
                               [&](Value operand) { return AddNeeds(array, operand, depth + 1); });
  }

  bool AddLoopOf(InstId array, InstId load) {
    if (!function_.Is(function_.operand(load, 0), Op::kVar)) return false;
    if (!counted_loops_) counted_loops_.emplace(module_, function_);
    const std::optional<passes::CountedLoop> counted = counted_loops_->Bounding(load);
    if (!counted) return false;
    const InstId loop = function_[function_.parent(counted->test)].owner;
    const uint64_t trips = passes::CountTrips(module_, function_, *counted).value_or(0);
    if (Has(function_[loop].flags, ir::Flags::kDontUnroll) || trips < 1 || trips > kMaxTrips) {
      return false;
    }
    needs_.push_back({array, loop, static_cast<uint32_t>(trips)});
    return true;
  }

  const ir::Module& module_;
  const ir::Function& function_;
  std::optional<passes::CountedLoops> counted_loops_;
  std::vector<Need> needs_;
  IdMap<InstId, bool> stays_in_memory_;
};

// Adds the unroll flag to the block's loops that are wanted and not too large. Returns the block's
// size after the driver has unrolled and inlined, capped at just over the limit.
uint64_t FlagLoops(ir::Function& function, ir::BlockId block, const Trips& wanted,
                   const IdMap<ir::FunctionId, uint64_t>& function_sizes) {
  uint64_t total = 0;
  for (const InstId inst : function.Insts(block)) {
    uint64_t size = 1;
    if (function.op(inst) == Op::kCall) {
      size += function_sizes.Get(function.operand(inst, 0).function());
    }
    for (ir::BlockId nested = function.first_block(inst); nested; nested = function[nested].next) {
      size += FlagLoops(function, nested, wanted, function_sizes);
    }
    if (const uint64_t unrolled = size * wanted.Get(inst);
        unrolled != 0 && unrolled <= kMaxInstructions) {
      function.SetFlags(inst, function[inst].flags | ir::Flags::kUnroll);
      size = unrolled;
    }
    total += size;
  }
  return std::min(total, kMaxInstructions + 1);
}

// Whether the value is computed from a buffer or a kernel's argument.
bool ComesFromMemory(const ir::Function& function, Value value, int depth) {
  const InstId inst = value.inst();
  if (!inst || depth == kMaxIndexDepth) return false;
  if (function.op(inst) == Op::kLoad) {
    return static_cast<bool>(ir::RootOf(function, function.operand(inst, 0)).global());
  }
  return std::ranges::any_of(function.operands(inst), [&](Value operand) {
    return ComesFromMemory(function, operand, depth + 1);
  });
}

void DropHopelessHints(ir::Module& module) {
  ir::ForEach(module, {Op::kBreakUnless}, [](ir::Builder& builder, InstId test) {
    ir::Function& function = builder.function();
    const InstId loop = function[function.parent(test)].owner;
    if (Has(function[loop].flags, ir::Flags::kUnroll) &&
        ComesFromMemory(function, function.operand(test, 0), 0)) {
      function.SetFlags(loop, Without(function[loop].flags, ir::Flags::kUnroll));
    }
  });
}

}  // namespace

void HintUnrolling(ir::Module& module, const Options& options) {
  DropHopelessHints(module);
  if (options.optimization == Optimization::kNone) return;
  IdMap<ir::FunctionId, Trips> wanted;
  std::vector<ir::FunctionId> candidates;
  for (const ir::FunctionId id : module.functions) {
    if (!module[id].MayUse({Op::kBreakUnless})) continue;
    if (std::optional<Trips> trips = LoopFinder(module, module[id]).Find()) {
      wanted[id] = std::move(*trips);
      candidates.push_back(id);
    }
  }
  if (candidates.empty()) return;

  IdMap<ir::FunctionId, uint64_t> sizes;
  for (const ir::FunctionId id : ir::CallGraph(module).From(candidates).functions) {
    const uint64_t size = FlagLoops(module[id], ir::Function::body(), wanted[id], sizes);
    sizes[id] = size;
  }
}

}  // namespace refract::spirv
