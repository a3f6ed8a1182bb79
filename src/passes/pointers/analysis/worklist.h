#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "base/id.h"
#include "passes/pointers/analysis/raw_pointers.h"
#include "passes/pointers/analysis/targets.h"
#include "passes/pointers/vocabulary.h"

namespace refract::passes::pointers {

using InstanceId = Id<struct Instance>;

// The instructions that PointsTo should visit again, because a set of targets that they read has
// grown. The list only saves rounds, and need not be complete: the analysis ends only after a round
// that changes nothing.
class Worklist {
 public:
  using Site = std::pair<InstanceId, InstId>;

  Worklist(const Module& module, RawPointers& raw) : module_(module), raw_(raw) {}

  void NoteCall(Site call, InstanceId callee) { calls_[callee].insert(call); }
  // A load of more than one pointer reads kAnyField.
  void NoteLoad(Site load, RootId root, Field field) { loads_[{root, field}].insert(load); }

  void WakeUsers(FunctionId function, Site value);
  void WakeCalls(InstanceId callee);
  void WakeLoads(RootId root, Field field);

  // Returns the sites in the order in which they were woken.
  std::optional<Site> Take();

 private:
  using Uses = std::vector<std::pair<InstId, InstId>>;  // A value and its user, sorted.

  const Uses& UsesIn(FunctionId id);
  void Wake(Site site);

  const Module& module_;
  RawPointers& raw_;
  IdMap<FunctionId, Uses> uses_;
  std::map<InstanceId, std::set<Site>> calls_;
  std::map<std::pair<RootId, Field>, std::set<Site>> loads_;
  std::deque<Site> queue_;
  std::set<Site> queued_;
};

}  // namespace refract::passes::pointers
