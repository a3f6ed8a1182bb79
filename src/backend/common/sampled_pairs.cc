#include "backend/common/sampled_pairs.h"

#include <algorithm>

#include "base/reachable_labels.h"
#include "base/sort.h"
#include "ir/analysis.h"
#include "ir/queries.h"

namespace refract {
namespace {

constexpr ir::OpSet kTakesSampler = {Op::kTextureSample, Op::kTextureGather};
constexpr ir::OpSet kLeadToRoot = {Op::kLet, Op::kLoad, Op::kAccess};

// Each of the two is a global, or a parameter of the function that has the pair.
using OpenPair = std::pair<Value, Value>;

class PairFinder {
 public:
  explicit PairFinder(const ir::Module& module) : module_(module) {}

  // Callees must be added before their callers.
  void Add(FunctionId id);
  std::vector<TextureAndSampler> From(FunctionId id) { return closed_.From(id); }

 private:
  const ir::Module& module_;
  ReachableLabels<FunctionId, TextureAndSampler> closed_;
  IdMap<FunctionId, std::vector<OpenPair>> open_;  // The pairs that a caller completes.
};

void PairFinder::Add(FunctionId id) {
  const ir::Function& function = module_[id];
  if (!function.MayUse(kTakesSampler | ir::OpSet{Op::kCall})) return;
  std::vector<TextureAndSampler> closed;
  std::vector<OpenPair> open;
  std::vector<FunctionId> callees;
  const auto note = [&](Value texture, Value sampler) {
    SpendWork(1);
    texture = ir::LookThrough(function, texture, kLeadToRoot);
    sampler = ir::LookThrough(function, sampler, kLeadToRoot);
    const auto is_root = [&](Value value) {
      return value.global() || function.Is(value, Op::kParameter);
    };
    if (texture.global() && sampler.global()) {
      closed.emplace_back(texture.global(), sampler.global());
    } else if (is_root(texture) && is_root(sampler)) {
      open.emplace_back(texture, sampler);
    }
  };
  for (const InstId inst : function.AllInsts()) {
    if (kTakesSampler.Has(function.op(inst)))
      note(function.operand(inst, ir::kTexture), function.operand(inst, ir::kSampler));
    if (function.op(inst) != Op::kCall) continue;
    const FunctionId callee = callees.emplace_back(function.operand(inst, 0).function());
    const std::vector<InstId>& parameters = module_[callee].parameters;
    const auto given = [&](Value root) {
      if (root.global()) return root;
      const auto position = std::ranges::find(parameters, root.inst()) - parameters.begin();
      return function.operand(inst, static_cast<uint32_t>(position) + 1);
    };
    for (const auto& [texture, sampler] : open_[callee]) note(given(texture), given(sampler));
  }
  SortBy(open, [](OpenPair pair) { return std::pair(pair.first.bits(), pair.second.bits()); });
  open.erase(std::unique(open.begin(), open.end()), open.end());
  open_[id] = std::move(open);
  SortUnique(callees);
  closed_.Add(id, closed, callees);
}

}  // namespace

std::vector<std::vector<TextureAndSampler>> FindSampledPairs(const ir::Module& module) {
  std::vector<std::vector<TextureAndSampler>> pairs(module.entry_points.size());
  if (!ir::MayUse(module, kTakesSampler)) return pairs;
  const std::vector<FunctionId> roots = ir::EntryFunctions(module);
  PairFinder finder(module);
  for (const FunctionId id : ir::CallGraph(module).From(roots).functions) finder.Add(id);
  for (size_t index = 0; index < roots.size(); ++index) pairs[index] = finder.From(roots[index]);
  return pairs;
}

}  // namespace refract
