#include "frontend/wgsl/uniformity/dependencies.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "base/limits.h"
#include "base/small_vector.h"
#include "base/sort.h"

namespace refract::wgsl {
namespace {

// A bit set with two bits for each parameter: one for its value and one for its contents.
class InputSet {
 public:
  void Add(Input input) {
    REFRACT_CHECK(input.parameter < wgsl_limits::kMaxParameters);
    const uint32_t bit = (2 * input.parameter) + (input.is_contents ? 1 : 0);
    words_[bit / 64] |= uint64_t{1} << (bit % 64);
  }
  void Add(const InputSet& other) {
    for (size_t i = 0; i < words_.size(); ++i) words_[i] |= other.words_[i];
  }
  InputSet Without(const InputSet& other) const {
    InputSet rest = *this;
    for (size_t i = 0; i < words_.size(); ++i) rest.words_[i] &= ~other.words_[i];
    return rest;
  }
  InputSet SharedWith(const InputSet& other) const { return Without(Without(other)); }
  bool operator==(const InputSet&) const = default;

  uint32_t size() const {
    uint32_t count = 0;
    for (const uint64_t word : words_) count += std::popcount(word);
    return count;
  }
  std::vector<Input> List() const {
    std::vector<Input> inputs;
    for (uint32_t i = 0; i < words_.size(); ++i) {
      for (uint64_t word = words_[i]; word != 0; word &= word - 1) {
        const uint32_t bit = (64 * i) + std::countr_zero(word);
        inputs.push_back({bit / 2, bit % 2 != 0});
      }
    }
    return inputs;
  }

 private:
  std::array<uint64_t, (2 * wgsl_limits::kMaxParameters + 63) / 64> words_{};
};

struct Reached {
  InputSet inputs;
  bool source = false;
};

// Finds the inputs that a node reaches, visiting each node once over all queries. Loops make cycles
// in the graph, and all nodes of a cycle reach the same inputs. Tarjan's algorithm finds the
// cycles.
class Closure {
 public:
  explicit Closure(const UniformityGraph& graph) : graph_(graph) {}

  Reached Of(NodeId start) {
    if (!start) return {};
    if (!visit_of_.Get(start)) Enter(start);
    while (!path_.empty()) Step();
    return visits_[visit_of_[start]].reached;
  }

 private:
  struct Visit {
    Reached reached;
    uint32_t earliest;  // Tarjan's low-link: the earliest unfinished visit that this one reaches.
  };
  using VisitId = Id<Visit>;
  struct Position {
    VisitId visit;
    UniformityGraph::EdgeId edge;
  };
  static constexpr uint32_t kFinished = UINT32_MAX;

  void Enter(NodeId id) {
    const Node& node = graph_[id];
    Visit visit = {.reached = {.source = node.is_source()}, .earliest = visits_.size()};
    const bool is_contents = node.kind == Node::Kind::kParameterContents;
    if (is_contents || node.kind == Node::Kind::kParameter) {
      visit.reached.inputs.Add({node.parameter, is_contents});
    }
    unfinished_.push_back(visit_of_[id] = visits_.Add(visit));
    path_.push_back({unfinished_.back(), graph_.FirstEdge(id)});
  }

  void Step() {
    Position& position = path_.back();
    if (!position.edge) return Leave();
    const UniformityGraph::Edge edge = graph_[position.edge];
    if (!visit_of_.Get(edge.to)) return Enter(edge.to);
    Visit& from = visits_[position.visit];
    const Visit& to = visits_[visit_of_[edge.to]];
    from.reached.inputs.Add(to.reached.inputs);
    from.reached.source |= to.reached.source;
    from.earliest = std::min(from.earliest, to.earliest);
    position.edge = edge.next;
  }

  void Leave() {
    const VisitId id = path_.back().visit;
    path_.pop_back();
    if (visits_[id].earliest != id.index()) return;
    visits_[id].earliest = kFinished;
    for (; unfinished_.back() != id; unfinished_.pop_back())
      visits_[unfinished_.back()] = visits_[id];
    unfinished_.pop_back();
  }

  const UniformityGraph& graph_;
  IdMap<NodeId, VisitId> visit_of_;
  Arena<Visit> visits_;
  SmallVector<Position, 32> path_;
  SmallVector<VisitId, 32> unfinished_;
};

}  // namespace

Outcomes FindOutcomes(const UniformityGraph& graph, std::span<const NodeId> outputs) {
  Closure closure(graph);
  SmallVector<std::pair<uint32_t, uint32_t>> by_size;
  for (uint32_t i = 0; i < outputs.size(); ++i) {
    by_size.emplace_back(closure.Of(outputs[i]).inputs.size(), i);
  }
  Sort(by_size);

  Outcomes outcomes = {.outputs = std::vector<Dependencies>(outputs.size())};
  InputSet previous;
  InputSet shared;  // All the inputs of the last entry in outcomes.shared.
  const auto describe = [&](const InputSet& inputs) -> Dependencies {
    if (outcomes.shared.empty() || inputs.SharedWith(shared) != shared)
      return {.inputs = inputs.List()};
    return {.shared = outcomes.shared.size() - 1, .inputs = inputs.Without(shared).List()};
  };
  for (const auto& [size, index] : by_size) {
    const Reached reached = closure.Of(outputs[index]);
    const InputSet common = reached.inputs.SharedWith(std::exchange(previous, reached.inputs));
    if (common != shared && common != InputSet()) {
      outcomes.shared.push_back(describe(common));
      shared = common;
    }
    outcomes.outputs[index] = describe(reached.inputs);
    outcomes.outputs[index].always = reached.source;
  }
  return outcomes;
}

}  // namespace refract::wgsl
