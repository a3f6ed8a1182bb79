// The order in which PointsTo visits instructions.

#include <optional>
#include <utility>
#include <vector>

#include "passes/pointers/analysis/points_to.h"

namespace refract::passes::pointers {

bool PointsTo::GivesUp() const {
  return grain_ == Grain::kFine && (budget_ <= 0 || steps_.spent() > max_fine_steps_);
}

// The first round finds everything that flows forward in program order, which for most programs is
// all there is.
void PointsTo::Solve() {
  do {
    changed_ = false;
    if (++round_ > 1) worklist_.emplace(module_, raw_);
    live_.clear();
    for (kernel_ = 0; kernel_ < kernels_.size(); ++kernel_) Walk(kernels_[kernel_]);
    if (worklist_) Settle();
  } while (changed_ && !GivesUp());
  worklist_.reset();
}

// Calls may nest as deeply as there are functions, so we use an explicit stack instead of
// recursion.
void PointsTo::Walk(InstanceId start) {
  struct Frame {
    InstanceId instance;
    size_t next = 0;
    bool is_bound = false;  // The next instruction is a call, whose callee has been walked.
  };
  std::vector<Frame> path;
  const auto enter = [&](InstanceId id) {
    Instance& instance = instances_[id.index()];
    if (std::exchange(instance.round, round_) == round_) return;
    instance.kernel = kernel_;
    path.push_back({id});
  };
  enter(start);
  while (!path.empty() && !GivesUp()) {
    Frame& frame = path.back();
    const FunctionId id = (*this)[frame.instance].function;
    if (frame.next == raw_[id].insts.size()) {
      live_.push_back(frame.instance);
      path.pop_back();
      continue;
    }
    const InstId inst = raw_[id].insts[frame.next];
    if (module_[id].op(inst) == Op::kCall && !std::exchange(frame.is_bound, true)) {
      enter(BindCall(frame.instance, inst));
      continue;
    }
    Visit(frame.instance, inst);
    frame.is_bound = false;
    ++frame.next;
  }
}

// Follows the facts that flow backward: from a store to the loads before it, and from a call's
// arguments to earlier calls that share its instance. Each step that we follow here saves a round
// over the whole program.
void PointsTo::Settle() {
  while (const std::optional<Worklist::Site> site = worklist_->Take()) {
    if (GivesUp()) return;
    const auto [instance, inst] = *site;
    kernel_ = (*this)[instance].kernel;
    if (module_[(*this)[instance].function].op(inst) == Op::kCall) Walk(BindCall(instance, inst));
    Visit(instance, inst);
  }
}

}  // namespace refract::passes::pointers
