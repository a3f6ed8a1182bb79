#include "passes/optimize/inline_calls.h"

#include <algorithm>
#include <optional>

#include "ir/analysis.h"
#include "ir/rewrite.h"
#include "passes/optimize/code_size.h"

namespace refract::passes {
namespace {

constexpr uint64_t kMaxCalleeSize = 128;
// The targets limit how deeply blocks nest, so we stay far below any of their limits.
constexpr uint32_t kMaxDepth = 16;

class Inliner {
 public:
  explicit Inliner(ir::Module& module) : module_(module) {}

  void Run() {
    for (const FunctionId id : ir::CallGraph(module_).From(module_.functions).functions) {
      if (module_[id].MayUse({Op::kCall})) InlineIn(module_[id], ir::Function::body(), 0);
      const std::optional<Body> body = BodyToCopy(module_[id]);
      bodies_[id] = body;
    }
  }

 private:
  struct Body {
    uint64_t size = 0;
    uint32_t depth = 0;
  };

  std::optional<Body> BodyToCopy(const ir::Function& function) const;
  void InlineIn(ir::Function& function, ir::BlockId block, uint32_t depth);
  void Inline(ir::Function& caller, InstId call, const ir::Function& callee);

  ir::Module& module_;
  IdMap<FunctionId, std::optional<Body>> bodies_;
  uint64_t growth_ = 0;
};

// Returns nothing if the function must not be inlined.
std::optional<Inliner::Body> Inliner::BodyToCopy(const ir::Function& function) const {
  const InstId last = function[ir::Function::body()].last;
  const bool ends_in_return = function.Is(last, Op::kReturn);
  if (function.builtin || function.intrinsic || function.never_inline ||
      !function.requirements.empty() || (function.result_type != ir::kVoid && !ends_in_return)) {
    return std::nullopt;
  }
  Body body;
  IdMap<ir::BlockId, uint32_t> depths;
  for (const InstId inst : function.AllInsts()) {
    const Op op = function.op(inst);
    body.size += SizeOf(module_, function, inst);
    if (body.size > kMaxCalleeSize || op == Op::kUnreachable ||
        (op == Op::kReturn && inst != last)) {
      return std::nullopt;
    }
    const uint32_t depth = depths.Get(function.parent(inst));
    body.depth = std::max(body.depth, depth);
    for (const ir::BlockId block : function.blocks(inst)) depths[block] = depth + 1;
  }
  return body;
}

void Inliner::InlineIn(ir::Function& function, ir::BlockId block, uint32_t depth) {
  if (depth > kMaxDepth) return;
  for (const InstId inst : function.Insts(block)) {
    for (const ir::BlockId nested : function.blocks(inst)) {
      InlineIn(function, nested, depth + 1);
      if (function.op(inst) == Op::kLoop) break;
    }
    if (function.op(inst) != Op::kCall) continue;
    const FunctionId callee = function.operand(inst, 0).function();
    const std::optional<Body> body = bodies_.Get(callee);
    if (!body || depth + body->depth > kMaxDepth || growth_ + body->size > kMaxGrowth) continue;
    growth_ += body->size;
    Inline(function, inst, module_[callee]);
  }
}

void Inliner::Inline(ir::Function& caller, InstId call, const ir::Function& callee) {
  IdMap<InstId, Value> copies;
  for (uint32_t index = 0; index < callee.parameters.size(); ++index) {
    copies[callee.parameters[index]] = caller.operand(call, index + 1);
  }
  Builder builder(module_, caller);
  builder.MoveBefore(call);
  ir::CloneBlock(builder, callee, ir::Function::body(), copies);

  const InstId last = caller.previous(call);
  if (callee.result_type != ir::kVoid) {
    caller.Replace(call, caller.operand(last, 0));
  } else {
    caller.Remove(call);
  }
  if (caller.Is(last, Op::kReturn)) caller.Remove(last);
}

}  // namespace

void InlineCalls(ir::Module& module) { Inliner(module).Run(); }

}  // namespace refract::passes
