#include "passes/pointers/analysis/worklist.h"

#include <algorithm>

namespace refract::passes::pointers {

void Worklist::WakeUsers(FunctionId function, Site value) {
  const auto [instance, inst] = value;
  const Uses& uses = UsesIn(function);
  auto use = std::lower_bound(uses.begin(), uses.end(), std::pair(inst, InstId(0)));
  for (; use != uses.end() && use->first == inst; ++use) Wake({instance, use->second});
}

void Worklist::WakeCalls(InstanceId callee) {
  for (const Site& call : calls_[callee]) Wake(call);
}

void Worklist::WakeLoads(RootId root, Field field) {
  for (const Field read : {field, kAnyField}) {
    for (const Site& load : loads_[{root, read}]) Wake(load);
  }
}

std::optional<Worklist::Site> Worklist::Take() {
  if (queue_.empty()) return std::nullopt;
  const Site site = queue_.front();
  queue_.pop_front();
  queued_.erase(site);
  return site;
}

const Worklist::Uses& Worklist::UsesIn(FunctionId id) {
  Uses& uses = uses_[id];
  if (!uses.empty()) return uses;
  for (const InstId inst : raw_[id].insts) {
    for (const Value operand : module_[id].operands(inst)) {
      if (operand.inst()) uses.emplace_back(operand.inst(), inst);
    }
  }
  std::sort(uses.begin(), uses.end());
  return uses;
}

void Worklist::Wake(Site site) {
  if (queued_.insert(site).second) queue_.push_back(site);
}

}  // namespace refract::passes::pointers
